#include "emit/report/placement.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace xieta::report {
namespace {

std::vector<Point> grid_for(std::size_t count) {
  const int columns = count <= 8 ? 4 : 5, rows = count <= 4 ? 2 : 2 + count / 4;
  const double across = count <= 8 ? 210 : 168, down = count <= 8 ? 120 : 96;
  std::vector<Point> grid;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      grid.push_back({(column + 0.5 * (row % 2)) * across, row * down});
    }
  }
  return grid;
}

/// Twice the signed area of the triangle.
double turn(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool cross(Point a, Point b, Point c, Point d) {
  return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

bool passes_through(Point a, Point b, Point box) {
  const bool between = (box.x - a.x) * (box.x - b.x) + (box.y - a.y) * (box.y - b.y) < 0;
  return between && std::abs(turn(a, b, box)) < 58 * std::abs(b.y - a.y) + 20 * std::abs(b.x - a.x);
}

/// The penalty for the long links, crossings and links through boxes that involve box `moved`.
double ugliness(const std::vector<Point>& at, std::size_t count, const std::vector<Link>& links,
                std::size_t moved) {
  if (moved >= count) return 0;
  double total = moved == 0 ? 0.5 * at[0].x + at[0].y : 0;
  for (const auto& [a, b] : links) {
    if (a != moved && b != moved) {
      total += 500 * passes_through(at[a], at[b], at[moved]);
      continue;
    }
    const double dx = at[a].x - at[b].x, dy = 1.9 * (at[a].y - at[b].y);
    total += (dx * dx + dy * dy) / 400;
    for (std::size_t box = 0; box < count; ++box) {
      total += 500 * passes_through(at[a], at[b], at[box]);
    }
    for (const auto& [c, d] : links) total += 90 * cross(at[a], at[b], at[c], at[d]);
  }
  return total;
}

}  // namespace

// Annealing. The places past `count` are the empty ones.
std::vector<Point> place(std::size_t count, const std::vector<Link>& links) {
  std::vector<Point> at = grid_for(count);
  Random random(1);
  const int moves = 60 * count * count;
  for (int move = 0; move < moves; ++move) {
    const std::size_t a = random.below(count), b = random.below(at.size());
    const auto cost = [&] { return ugliness(at, count, links, a) + ugliness(at, count, links, b); };
    const double before = cost(), cooled = 1 - 1.0 * move / moves;
    std::swap(at[a], at[b]);
    if (cost() > before + 900 * cooled * cooled * random.unit()) std::swap(at[a], at[b]);
  }
  at.resize(count);
  const Point corner{std::ranges::min(at, {}, &Point::x).x, std::ranges::min(at, {}, &Point::y).y};
  for (Point& point : at) point = {point.x - corner.x, point.y - corner.y};
  return at;
}

}  // namespace xieta::report
