// The command line.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wieven::viewer {

struct Options {
  std::string source;
  std::string scenario;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> changes;
  std::string agent;
  std::optional<std::int64_t> run;
  std::optional<int> section;
  std::string record;
  bool json = false;

  std::array<int, 2> size{1280, 720};
  std::string settings;
  bool overlay = false;
  std::optional<double> at;
  std::optional<double> until;
  std::string screenshot;
  int every = 0;
  std::string sound_file;
  bool trace = false;

  /// No one is at the screen: the viewer ends by itself, and ignores the clock.
  bool unattended() const { return every > 0 || !screenshot.empty(); }
};

/// Nothing if it has only printed the help. Throws InputError.
std::optional<Options> read_options(int argc, char** argv);

}  // namespace wieven::viewer
