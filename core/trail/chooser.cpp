#include "core/trail/chooser.hpp"

namespace wieven {

namespace {

/// Rises with the angle from `heading` to `step`, from -2 to 2, without a rounded arctangent.
double leftness(Point heading, Point step) {
  const double ahead = dot(heading, step);
  const double aside = cross(heading, step);
  const double from_ahead = 1 - ahead / (std::abs(ahead) + std::abs(aside));
  return aside >= 0 ? from_ahead : -from_ahead;
}

}  // namespace

Chooser::Chooser(const World& world, const RouteRules& rules)
    : walk_(world, rules),
      struck_(world.size()),
      entries_left_(world.areas.size()),
      fewest_unentered_(static_cast<int>(world.areas.size()) + 1) {
  for (int w = 0; w < world.size(); ++w) {
    if (world.is_entry[w]) ++entries_left_[world.waypoints[w].area];
  }
}

void Chooser::note_miss() {
  constexpr int worth_naming = 5;
  if (walk_.unentered() >= std::min(fewest_unentered_, worth_naming + 1)) return;
  fewest_unentered_ = walk_.unentered();
  nearest_miss_.clear();
  for (int area = 0; area < static_cast<int>(walk_.world().areas.size()); ++area) {
    if (!walk_.entered(area)) nearest_miss_.push_back(area);
  }
}

// Depth first, remembering both dead states and those on a route that was found: a later search
// stops as soon as it joins that witness.
bool Chooser::can_finish() {
  const World& world = walk_.world();
  const int depth = walk_.depth();
  bool found = false;
  branches_.clear();
  // Either settles the state that the walk is in, or opens a branch for it.
  const auto open_branch = [&] {
    found = walk_.arrived();
    if (found) return false;
    const Outlook outlook = walk_.outlook();
    work_ += outlook.work;
    note_miss();
    if (outlook.hopeless) return false;
    if (const auto known = finishes_.find(outlook.key); known != finishes_.end()) {
      found = known->second;
      return false;
    }
    branches_.push_back({outlook.key, world.first_link[walk_.at()]});
    return true;
  };
  open_branch();
  while (!found && !branches_.empty() && !out_of_work()) {
    const int link = branches_.back().next_link++;
    if (link == world.first_link[walk_.at() + 1]) {
      finishes_.emplace(branches_.back().key, false);
      branches_.pop_back();
      if (!branches_.empty()) walk_.undo();
    } else if (walk_.open(link)) {
      walk_.step(link);
      if (!open_branch()) walk_.undo();
    }
  }
  if (found) {
    for (const Branch& branch : branches_) finishes_.emplace(branch.key, true);
  }
  while (walk_.depth() > depth) walk_.undo();
  return found;
}

bool Chooser::survives_lookahead(int link) {
  const Lookahead lookahead = walk_.rules().lookahead;
  if (lookahead == Lookahead::off) return true;
  walk_.step(link);
  const bool survives =
      walk_.arrived() || (lookahead == Lookahead::complete ? can_finish() : walk_.can_reach_more());
  walk_.undo();
  return survives;
}

bool Chooser::is_last_entry(int link) const {
  const World& world = walk_.world();
  const int to = world.links[link].to;
  const int area = world.waypoints[to].area;
  return world.is_entry[to] && struck_[to] == 0 && !walk_.entered(area) && entries_left_[area] == 1;
}

Choice Chooser::choose() {
  const World& world = walk_.world();
  Choice choice;
  double most_left = -3;
  double most_right = 3;
  int leading_on = 0;
  int open = 0;
  for (int link = world.first_link[walk_.at()]; link < world.first_link[walk_.at() + 1]; ++link) {
    leading_on += walk_.leads_on(link) ? 1 : 0;
    if (!walk_.open(link)) continue;
    ++open;
    if (!survives_lookahead(link)) continue;
    const double side = leftness(walk_.heading(), world.along(link));
    if (side > most_left) choice.left = link;
    if (side < most_right) choice.right = link;
    most_left = std::max(most_left, side);
    most_right = std::min(most_right, side);
  }
  if (out_of_work()) return {Failure::search_limit};
  if (choice.left == none) {
    return {walk_.rules().lookahead == Lookahead::complete ? Failure::no_route : Failure::dead_end};
  }

  if (choice.left == choice.right) {
    choice.decider = open > 1         ? Decider::dead_end
                     : leading_on > 1 ? Decider::turn_rule
                                      : Decider::only_step;
  } else if (is_last_entry(choice.right) || is_last_entry(choice.left)) {
    choice.decider = Decider::last_entry;
    choice.go_right = is_last_entry(choice.right);
  } else if (walk_.repeats(choice.left) != walk_.repeats(choice.right)) {
    choice.decider = Decider::turn_rule;
    choice.go_right = walk_.repeats(choice.left);
  } else {
    choice.decider = Decider::coin;
  }
  return choice;
}

Decision Chooser::take(const Choice& choice, bool go_right) {
  const World& world = walk_.world();
  const int taken = go_right ? choice.right : choice.left;
  const int passed = world.links[go_right ? choice.left : choice.right].to;
  const bool strike = choice.left != choice.right && world.is_entry[passed] && struck_[passed] == 0;
  strikes_.push_back(strike ? passed : none);
  if (strike) {
    struck_[passed] = 1;
    --entries_left_[world.waypoints[passed].area];
  }
  const Decision decision{walk_.at(),
                          world.links[choice.left].to,
                          world.links[choice.right].to,
                          world.links[taken].to,
                          walk_.turn_of(taken),
                          choice.decider};
  walk_.step(taken);
  return decision;
}

void Chooser::undo() {
  walk_.undo();
  if (const int struck = strikes_.back(); struck != none) {
    struck_[struck] = 0;
    ++entries_left_[walk_.world().waypoints[struck].area];
  }
  strikes_.pop_back();
}

Outlook Chooser::outlook() {
  const World& world = walk_.world();
  Outlook outlook = walk_.outlook();
  for (const int struck : strikes_) {
    if (struck == none) continue;
    const int area = world.waypoints[struck].area;
    if (!walk_.entered(area) && world.last_stage[area] >= world.stage[walk_.at()])
      outlook.key ^= combine(0, struck);
  }
  return outlook;
}

}  // namespace wieven
