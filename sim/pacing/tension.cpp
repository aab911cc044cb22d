#include "sim/pacing/tension.hpp"

namespace wieven {

const Table<TensionRules>& tension_parameters() {
  using R = TensionRules;
  static const Table<R> table{
      parameter(&R::rise, "rise", 3.9, {0.1, 60}, "s",
                "Time in which an enemy at no distance takes tension from 0 to about 0.7."),
      parameter(&R::decay, "decay", 16.24, {0.1, 300}, "s", "Time constant of its fall."),
      parameter(&R::near, "near", 1.51, {0.1, 100}, "m",
                "The distance at which a seen enemy counts half."),
      parameter(&R::crowd, "crowd", 0.05, {0, 2}, "",
                "What each further enemy in sight adds, as a share of the nearest."),
      parameter(&R::damage, "damage", 0.3, {0, 50}, "",
                "Weight of damage, as a share of full health."),
      parameter(&R::whisper, "whisper", 0.25, {0, 10}, "",
                "Weight of the loudest whisper. Unfitted."),
      parameter(&R::dark, "dark", 0.008, {0, 10}, "", "Weight of having no light on. Unfitted."),
      parameter(&R::dead_light, "dead_light", 0.04, {0, 10}, "",
                "Further weight of a dead light. Unfitted."),
      parameter(&R::map, "map", 0.015, {0, 10}, "", "Weight of a raised map. Unfitted."),
  };
  return table;
}

}  // namespace wieven
