#include "core/base/errors.hpp"
#include "viewer/app/app.hpp"
#include "viewer/app/logbook.hpp"

int main(int argc, char** argv) {
  using namespace wieven;
  constexpr int bad_input = 2;
  try {
    const std::optional<viewer::Options> options = viewer::read_options(argc, argv);
    return options ? viewer::run_viewer(*options) : 0;
  } catch (const InputError& error) {
    viewer::complain(error.what());
    return bad_input;
  } catch (const GenerationError& error) {
    viewer::complain("seed " + std::to_string(error.layout->seed) + " gives no level (" +
                     std::string(name_of(error.layout->failure)) + "): " + error.what());
  } catch (const std::exception& error) {
    viewer::complain(error.what());
  }
  return 1;
}
