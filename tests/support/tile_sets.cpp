#include "tests/support/tile_sets.hpp"

#include <fmt/format.h>

namespace wieven::testing {

namespace {

struct Writer {
  Random random;
  std::string text;
  int types = 0;

  template <class... Values>
  void line(fmt::format_string<Values...> form, Values&&... values) {
    text += fmt::format(form, std::forward<Values>(values)...) + '\n';
  }
  std::string range(int least, int most) {
    const int low = random.integer(least, most);
    return fmt::format("[{}, {}]", low, random.integer(low, most));
  }
  std::string tile() { return fmt::format("\"t{}\"", random.below(types)); }
  std::string_view where() { return name_of(static_cast<tiling::Where>(random.below(3))); }
  std::string point(int reach) {
    const float x = random.between(-1, 1) * static_cast<float>(reach);
    return fmt::format("[{:.2f}, {:.2f}]", x, random.between(-1, 1) * static_cast<float>(reach));
  }

  void flow() {
    line("[flow]\nstart = \"start\"\ngoal = \"goal\"\nattempts = 30\nsearch_limit = 20000");
    line("main_path = {}", range(5, 16));
    line("branches = {}", range(0, 5));
    line("branch_depth = {}", range(1, 3));
    if (random.coin()) line("loops = {}\nloop_tiles = 3", range(0, 2));
    if (random.chance(0.2F)) line("max_dead_ends = {}", random.below(4));
    if (random.chance(0.3F)) line("join_chance = 0.8");
    if (random.chance(0.15F)) line("padding = 0.5");
    if (random.chance(0.3F)) line("straighten = 0.7");
    if (random.chance(0.2F)) line("bounds_fit = \"box\"");
    if (random.chance(0.2F)) line("pairs = [{{ tiles = \"t0\", with = {} }}]", tile());
    if (random.chance(0.3F)) line("line = [{{ length = 2 }}, {{ node = \"special\" }}, {{}}]");
  }

  void door(Facing facing, std::array<int, 3> size, double unit) {
    const int across = static_cast<int>(facing) % 2;
    std::array<double, 3> at{};
    at[across] = facing <= Facing::north ? size[across] * unit : 0;
    at[1 - across] = (random.below(size[1 - across]) + 0.5) * unit;
    at[2] = random.below(size[2]) * 3;
    line("[[tiles.doors]]\nat = [{}, {}, {}]\nfacing = \"{}\"", at[0], at[1], at[2],
         name_of(facing));
    if (random.chance(0.2F)) line("width = 1.2");
    if (random.chance(0.08F)) line("socket = \"arch\"");
    if (random.chance(0.08F)) line("use = \"{}\"", random.coin() ? "entrance" : "exit");
  }

  void type(const std::string& id, double unit) {
    std::array size{1, 1, random.chance(0.2F) ? 2 : 1};
    size[0] = random.integer(1, 3);
    size[1] = random.integer(1, 2);
    line("[[tiles]]\nid = \"{}\"\nsize = [{}, {}, {}]", id, size[0] * unit, size[1] * unit,
         size[2] * 3);
    line("weight = {}", random.integer(1, 6));
    if (random.chance(0.1F)) line("rotate = false");
    if (random.chance(0.2F)) line("depth_curve = [0, 1, 3]");
    if (id[0] == 't') {
      line("repeat = \"{}\"", name_of(static_cast<tiling::Repeat>(random.below(5))));
      line("limit = {}", random.integer(0, 5));
    }
    if (size[0] > 1 && size[1] > 1) {
      const float radius = random.between(0.2F, 1);
      line("pillars = [{{ at = [{}, {}], radius = {} }}]", unit, unit, radius);
    }
    line("pickups = [{{ at = [0.7, 0.7], chance = 0.3 }}]");
    const int missing = random.below(6);
    for (int wall = 0; wall < 4; ++wall) {
      if (wall != missing) door(static_cast<Facing>(wall), size, unit);
    }
  }

  void shape(bool keep_out) {
    line("[[bounds]]\nkeep_out = {}", keep_out);
    const int size = keep_out ? random.integer(2, 6) : random.integer(12, 30);
    const int low = -3 * random.below(3);
    const int high = 3 * random.integer(1, 4);
    const int x = random.integer(-size, 20);
    const int y = random.integer(-15, 15);
    const int form = random.below(4);
    if (form == 0) {
      line("min = [{}, {}, {}]\nmax = [{}, {}, {}]", x - size, y - size, low, x + size, y + size,
           high);
      if (random.coin()) line("angle = {}", random.below(90));
      return;
    }
    line("height = [{}, {}]", low, high);
    if (form == 1) line("shape = \"cylinder\"\nat = [{}, {}]\nradius = {}", x, y, size);
    if (form == 2)
      line("shape = \"capsule\"\nfrom = [{}, {}]\nto = {}\nradius = {}", x, y, point(30),
           size * 0.6);
    if (form == 3) {  // An arrowhead, which is not convex.
      line("shape = \"polygon\"\npoints = [[{}, {}], [{}, {}], [{}, {}], [{}, {}]]", x - size,
           y - 2 * size, x + 2 * size, y, x - size, y + 2 * size, x - size / 2, y + 1);
    }
  }
};

}  // namespace

std::string random_tile_set(Seed seed) {
  Writer out{Random(seed, Stream::world)};
  Random& random = out.random;
  out.types = random.integer(2, 6);
  out.flow();
  const double unit = random.coin() ? 4 : 3.3;
  for (const char* id : {"start", "goal", "special", "prize"}) out.type(id, unit);
  for (int i = 0; i < out.types; ++i) out.type(fmt::format("t{}", i), unit);
  if (random.coin()) {
    out.line("[[inject]]\ntiles = \"prize\"\ndepth = [0.25, 0.75]\non = \"{}\"", out.where());
    out.line("count = {}", out.range(1, 2));
  }
  for (int kind = random.below(3); kind > 0; --kind) {
    out.line("[[locks]]\nid = \"k{}\"\ndepth = [0.3, 1]\non = \"{}\"", kind, out.where());
    out.line("count = {}", out.range(0, 3));
  }
  if (random.coin()) {
    for (int shapes = random.integer(1, 5); shapes > 0; --shapes) out.shape(false);
  }
  if (random.chance(0.3F)) out.shape(true);
  return out.text;
}

}  // namespace wieven::testing
