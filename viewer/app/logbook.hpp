// What the viewer leaves behind: recordings, and lines on standard output.
#pragma once

#include <filesystem>

#include "viewer/app/options.hpp"
#include "viewer/app/session.hpp"
#include "viewer/scene/scene.hpp"

namespace wieven::viewer {

/// Says what went wrong on one line of standard error.
void complain(std::string message);

class Logbook {
 public:
  /// Throws InputError if a recording or screenshot could not be written where it is asked for.
  explicit Logbook(const Options& options);

  /// Adds a frame of play: its seconds by the clock, and of processor time on all cores.
  void count_frame(double wall, double processor);
  /// Saves a person's run, or any if a file was named, and prints its summary.
  void close_run(Session& session);
  void trace(std::string_view screen, const Session& session, const Scene& scene, const Shot& shot,
             glm::ivec2 size) const;
  /// Whether a recording had to be given up.
  bool failed() const { return failed_; }

 private:
  std::string save(const Replay& replay);

  const Options& options_;
  std::vector<double> frames_;
  double processor_ = 0;
  bool failed_ = false;
};

}  // namespace wieven::viewer
