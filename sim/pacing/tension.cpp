#include "sim/pacing/tension.hpp"

namespace wieven {

const Table<TensionRules>& tension_parameters() {
  using R = TensionRules;
  static const Table<R> table{
      parameter(&R::rise, "rise", 4.0, {0.1, 60}, "s", "Time constant while tension rises."),
      parameter(&R::decay, "decay", 15.0, {0.1, 300}, "s", "Time constant while it falls."),
      parameter(&R::near, "near", 5.0, {0.1, 100}, "m",
                "The distance at which a seen enemy counts half."),
      parameter(&R::seen, "seen", 3.0, {0, 50}, "", "Weight of each enemy in sight."),
      parameter(&R::damage, "damage", 0.5, {0, 50}, "",
                "Weight of damage, as a share of full health."),
      parameter(&R::whisper, "whisper", 0.5, {0, 10}, "",
                "Weight of the loudest whisper. Unfitted."),
      parameter(&R::dark, "dark", 0.06, {0, 10}, "", "Weight of having no light on. Unfitted."),
      parameter(&R::dead_light, "dead_light", 0.15, {0, 10}, "",
                "Further weight of a dead light. Unfitted."),
      parameter(&R::map, "map", 0.1, {0, 10}, "", "Weight of a raised map. Unfitted."),
  };
  return table;
}

}  // namespace wieven
