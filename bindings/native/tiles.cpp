// A level's tiles and doors as tables.
#include "bindings/native/module.hpp"
#include "core/level/level.hpp"

namespace wieven::bindings {

namespace {

Columns tile_table(const TilePlan& plan) {
  const auto of = [](Vec3 Tile::* corner, float Vec3::* axis) {
    return [=](const Tile& t) { return t.*corner.*axis; };
  };
  Tabulator table(plan.tiles);
  table.add("type", &Tile::type, plan.type_names);
  table.add("x0", of(&Tile::min, &Vec3::x))
      .add("y0", of(&Tile::min, &Vec3::y))
      .add("z0", of(&Tile::min, &Vec3::z));
  table.add("x1", of(&Tile::max, &Vec3::x))
      .add("y1", of(&Tile::max, &Vec3::y))
      .add("z1", of(&Tile::max, &Vec3::z));
  return table.add("main_path", &Tile::main_path).columns;
}

Columns door_table(const TilePlan& plan) {
  const auto of = [](float Vec3::* axis) {
    return [=](const Door& door) { return door.sill.*axis; };
  };
  Tabulator table(plan.doors);
  table.add("a", &Door::from).add("b", &Door::to);
  table.add("x", of(&Vec3::x)).add("y", of(&Vec3::y)).add("z", of(&Vec3::z));
  return table.add("facing", &Door::facing)
      .add("width", &Door::width)
      .add("key", &Door::key, plan.key_names)
      .columns;
}

void bind(py::module_& module) {
  module.def("tiles", [](const Level& level) { return to_python(tile_table(level.layout.plan)); });
  module.def("doors", [](const Level& level) { return to_python(door_table(level.layout.plan)); });
}

const Part part(2, bind);

}  // namespace

}  // namespace wieven::bindings
