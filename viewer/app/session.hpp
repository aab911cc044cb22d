// One run on the screen: a person's, stepped as they play, or a finished one that is watched.
#pragma once

#include "viewer/app/source.hpp"
#include "viewer/scene/moment.hpp"

namespace wieven::viewer {

class Session {
 public:
  /// Throws GenerationError, or InputError for a section that the level lacks.
  explicit Session(const Source& source);

  bool live() const { return recording_ != nullptr; }
  bool over() const { return live() ? now_.over() : now_.tick == replay_->last_tick(); }
  const Game& game() const { return now_; }
  Moment moment() const { return {*replay_, before_, now_, static_cast<float>(blend_)}; }
  /// The run so far, with its measures brought up to date.
  const Replay& replay() { return live() ? recording_->replay() : *replay_; }

  /// Lets `elapsed` ticks pass, asking `input` for each that a person plays. Returns their events.
  Events advance(double elapsed, const std::function<Input()>& input);
  /// Only a watched run can go back.
  void seek(int tick, const std::function<Input()>& input);
  void mark();

  bool paused = false;
  float speed = 1;

 private:
  std::unique_ptr<Recording> recording_;
  std::optional<Replay> watched_;
  const Replay* replay_ = nullptr;
  Game before_;
  Game now_;
  double blend_ = 1;
};

}  // namespace wieven::viewer
