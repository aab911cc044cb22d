// The curve shapes that Sonancia (Lopes, Liapis and Yannakakis) evolves levels toward, as scores.
#include "sim/pacing/measures.hpp"

namespace wieven {

namespace {

/// The turning points of a curve, its two ends included, leaving out wobbles smaller than `swing`.
struct Turns {
  std::array<int, progress_bins + 1> at{};
  int count = 1;
};

Turns turns_of(std::span<const float> curve) {
  constexpr float swing = 0.1F;
  Turns turns;
  int extreme = 0;
  float trend = 0;
  for (int i = 1; i < std::ssize(curve); ++i) {
    const float change = curve[i] - curve[extreme];
    if (change * trend > 0) {
      extreme = i;
    } else if (std::abs(change) >= swing) {
      if (trend != 0) turns.at[turns.count++] = extreme;
      trend = change;
      extreme = i;
    }
  }
  turns.at[turns.count++] = static_cast<int>(curve.size()) - 1;
  return turns;
}

}  // namespace

Shapes shapes_of(std::span<const float> curve) {
  const int last = static_cast<int>(curve.size()) - 1;
  if (last < 2) return {};
  Shapes shapes;
  for (int i = 1; i <= last; ++i) {
    shapes.escalating += curve[i] > curve[i - 1] ? 1.0F / static_cast<float>(last) : 0;
    shapes.surprise = std::max(shapes.surprise, curve[i] - curve[i - 1]);
  }
  const Turns turns = turns_of(curve);
  int highest_peak = none;
  int peaks = 0;
  for (int t = 1; t + 1 < turns.count; ++t) {
    const float here = curve[turns.at[t]];
    const float before = curve[turns.at[t - 1]];
    const float after = curve[turns.at[t + 1]];
    if (here > before) {
      ++peaks;
      if (highest_peak == none || here > curve[highest_peak]) highest_peak = turns.at[t];
    } else {
      shapes.resting_point = std::max(shapes.resting_point, std::min(before, after) - here);
    }
  }
  if (highest_peak == none) return shapes;
  shapes.rise_and_fall = static_cast<float>(peaks) / static_cast<float>(peaks + 1);
  shapes.cliffhanger = std::max(0.0F, curve[last] - curve[highest_peak]);
  shapes.denouement = std::max(0.0F, curve[highest_peak] - curve[last]) *
                      static_cast<float>(highest_peak) / static_cast<float>(last);
  return shapes;
}

}  // namespace wieven
