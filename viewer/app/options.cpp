#include "viewer/app/options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"

namespace wieven::viewer {

namespace {

constexpr int smallest_window = 64;
constexpr int largest_window = 8192;
constexpr int ticks_a_frame_at_most = 3000;

std::string check_whole(const std::string& text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole ? "" : text + " is not a whole number from 0 to 2^64 - 1";
}

std::string check_picture(const std::string& file) {
  return file.ends_with(".png") || file.ends_with(".jpg") ? "" : "must end in .png or .jpg";
}

}  // namespace

std::optional<Options> read_options(int argc, char** argv) {
  Options o;
  CLI::App app("Walk a Wieven level first-person, or watch it played.", "wieven-viewer");
  const CLI::Validator whole(check_whole, "");
  const CLI::Validator in_a_run(
      [](const std::string& text) -> std::string {
        double value = 0;
        const bool fits =
            CLI::detail::lexical_cast(text, value) && value >= 0 && value <= limits::run_seconds;
        return fits ? "" : text + " is not a time within a run";
      },
      "");
  app.add_option("source", o.source, "A preset, a scenario, a saved level or a replay [trail]");
  app.add_option("--scenario", o.scenario,
                 "The preset or file whose rules a saved level is played by");
  app.add_option("--seed", o.seed, "The level's seed; with --run, the batch's [a fresh one]")
      ->check(whole);
  app.add_option("--set", o.changes, "Change a parameter")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  app.add_option("--agent", o.agent, "Watch this agent play");
  app.add_option("--run", o.run, "Take this run of the batch")->check(whole);
  app.add_option("--section", o.section, "Walk unharmed from this section")->check(whole);
  app.add_option("--record", o.record, "Save the run here [a person's: in the data folder]")
      ->type_name("FILE");
  app.add_flag("--json", o.json, "Print each run's summary as a line of JSON");
  app.add_option("--size", o.size, "The window's pixels [1280x720]")
      ->delimiter('x')
      ->type_name("WxH")
      ->check(CLI::Range(smallest_window, largest_window));
  app.add_option("--settings", o.settings, "Keep the settings in this file")->type_name("FILE");
  app.add_flag("--overlay", o.overlay, "Start with the reviewer's overlay on");
  app.add_option("--at", o.at, "Start this far into the run")
      ->type_name("SECONDS")
      ->check(in_a_run);
  app.add_option("--until", o.until, "Quit this far into the run")
      ->type_name("SECONDS")
      ->check(in_a_run);
  app.add_option("--screenshot", o.screenshot, "Save one frame, and quit")
      ->type_name("FILE")
      ->check(CLI::Validator(check_picture, ""));
  app.add_option("--every", o.every,
                 "Draw a frame every so many ticks, flat out, and quit at the end")
      ->type_name("TICKS")
      ->check(CLI::Range(1, ticks_a_frame_at_most));
  app.add_option("--sound-file", o.sound_file, "Render the sound to a WAV file instead")
      ->type_name("FILE");
  app.add_flag("--trace", o.trace, "Print what each frame shows as a line of JSON");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (--help lists the options)");
  }
  return o;
}

}  // namespace wieven::viewer
