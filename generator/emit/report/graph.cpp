#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "emit/labels.hpp"
#include "emit/report/placement.hpp"
#include "emit/report/sections.hpp"

namespace xieta::report {
namespace {

/// Told apart by most colour-blind eyes. The last is for several outputs, or any other.
constexpr std::array colours{"#1f5fbf", "#d55e00", "#009e73", "#b0559b", "#c79a00", "#7b8694"};
constexpr std::array tints{"#e3edfb", "#fdeedb", "#e0f3e9", "#f3e5f4", "#fbf6d5", "#e0f2f6"};

constexpr std::size_t most_labelled = 16;
/// With more boxes, the arrows that the model never expects are only clutter.
constexpr std::size_t most_with_surprises = 5;
constexpr double half_width = 54, half_height = 15, margin = 84, headroom = 64;

Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }
Point unit(Point a) { return 1 / std::sqrt(a.x * a.x + a.y * a.y) * a; }
Point across(Point a) { return {a.y, -a.x}; }
std::string spelled(Point a) { return fmt::format("{:.1f} {:.1f}", a.x, a.y); }

std::size_t most_arrows_each(std::size_t boxes) { return boxes <= 6 ? 5 : boxes <= 16 ? 3 : 2; }

struct Arrow {
  Link link;  ///< From and to, by place among the drawn nodes.
  double flow = 0;
  std::vector<Output> outputs;  ///< None for a detour.
};

/// The start, and then each time the busiest node that one of those chosen leads to.
std::vector<NodeStory> busiest_part(std::vector<NodeStory> stories, const Controller& controller) {
  std::set<Node> near;
  std::size_t chosen = 0;
  while (++chosen < std::min(stories.size(), most_placed)) {
    const Node last = stories[chosen - 1].node;
    for (const auto& [next, outputs] : exits(controller, last)) near.insert(next);
    for (const Detour& detour : controller.detours_from(last)) near.insert(detour.to);
    const auto rank = [&](const NodeStory& story) {
      return std::tuple(story.share > 0, near.contains(story.node), story.share);
    };
    std::swap(stories[chosen],
              *std::ranges::max_element(std::span(stories).subspan(chosen), {}, rank));
  }
  stories.resize(chosen);
  return stories;
}

/// The busiest few from each node.
std::vector<Arrow> arrows_among(const std::vector<NodeStory>& drawn, const Controller& controller) {
  std::vector<Arrow> arrows;
  for (std::size_t from = 0; from < drawn.size(); ++from) {
    std::vector<Arrow> own;
    const auto add = [&](Node next, double flow, const std::vector<Output>& outputs) {
      const std::size_t to = std::ranges::find(drawn, next, &NodeStory::node) - drawn.begin();
      if (to < drawn.size()) own.push_back({{from, to}, flow, outputs});
    };
    for (const Detour& detour : controller.detours_from(drawn[from].node)) {
      add(detour.to, drawn[from].share * detour.chance / certain, {});
    }
    for (const auto& [next, outputs] : exits(controller, drawn[from].node)) {
      double flow = 0;
      for (const Output output : outputs) flow += drawn[from].flows[output];
      if (flow > 0 || drawn.size() <= most_with_surprises) add(next, flow, outputs);
    }
    std::ranges::stable_sort(own, std::greater(), &Arrow::flow);
    own.resize(std::min(own.size(), most_arrows_each(drawn.size())));
    arrows.insert(arrows.end(), own.begin(), own.end());
  }
  return arrows;
}

/// The outputs that get a colour: those alone on the busiest arrows.
std::vector<Output> outputs_to_colour(std::vector<Arrow> arrows) {
  std::ranges::stable_sort(arrows, std::greater(), &Arrow::flow);
  std::set<Output> outputs;
  for (const Arrow& arrow : arrows) {
    if (arrow.outputs.size() == 1 && outputs.size() + 1 < colours.size())
      outputs.insert(arrow.outputs[0]);
  }
  return {outputs.begin(), outputs.end()};
}

/// Where a line from the middle of a box leaves it.
Point rim(Point box, Point towards) {
  const Point way = unit(towards - box);
  return box +
         1 / std::max(std::abs(way.x) / half_width, std::abs(way.y) / (half_height + 2)) * way;
}

/// Arrows bend to their left, so that two between the same boxes stay apart.
Html draw(const Arrow& arrow, const std::vector<Point>& at, const Symbols& symbols,
          const std::vector<Output>& coloured, Html* labels) {
  const Point from = at[arrow.link.a], to = at[arrow.link.b];
  const bool loops = arrow.link.a == arrow.link.b;
  const Point side = loops ? Point{0, -1} : across(unit(to - from));
  const Point bend = 0.5 * (from + to) + (loops ? 62 : 22) * side;
  const Point first = loops ? from + Point{-13, -half_height} : rim(from, bend);
  const Point tip = loops ? to + Point{13, -half_height - 1} : rim(to, bend);
  const double width = 1 + 4 * std::sqrt(arrow.flow);
  const Point way = unit(tip - bend), base = tip - (6 + width) * way;
  const Point barb = (2.6 + 0.7 * width) * across(way);

  const std::string names = arrow.outputs.empty() ? "by chance" : listed(arrow.outputs, symbols, 3);
  if (labels) {
    const Point middle = 0.25 * (first + tip) + 0.5 * bend + (8 + width) * side;
    *labels += html(R"(<text class="halo" x="{:.1f}" y="{:.1f}" style="text-anchor:{}">{}</text>)",
                    middle.x, middle.y + 4,
                    side.x > 0.5    ? "start"
                    : side.x < -0.5 ? "end"
                                    : "middle",
                    legible(names, 16));
  }
  const auto found =
      arrow.outputs.size() == 1 ? std::ranges::find(coloured, arrow.outputs[0]) : coloured.end();
  const char* colour = found == coloured.end() ? colours.back() : colours[found - coloured.begin()];
  return html(R"(<g color="{}"><title>{}</title><path d="M{}Q{} {}" fill="none" )"
              R"(stroke="currentColor" stroke-width="{:.1f}" stroke-dasharray="{}"/>)"
              R"(<path d="M{}L{}L{}Z" fill="currentColor"/></g>)"
              "\n",
              colour, names, spelled(first), spelled(bend), spelled(base), width,
              arrow.flow > 0 ? "none" : "4 3", spelled(tip), spelled(base + barb),
              spelled(base - barb));
}

Html draw(const NodeStory& story, Point at, const Controller& controller) {
  const Input input = controller.inputs[story.node];
  const std::string& name = controller.symbols.inputs[input];
  const std::string number = std::to_string(story.node);
  return html(R"svg(<g transform="translate({})"><title>{}, {} of steps</title>)svg"
              R"(<rect x="{}" y="{}" width="{}" height="{}" rx="9" fill="{}" stroke="{}" )"
              R"(stroke-width="{}"/><text y="4">{} · <tspan class="strong">{}</tspan></text></g>)"
              "\n",
              spelled(at), legible(name), percent(story.share), 2 - half_width, -half_height,
              2 * half_width - 4, 2 * half_height, tints[input % tints.size()],
              story.node == 0 ? "#1b2430" : "#aab3bf", story.node == 0 ? 2 : 1, number,
              legible(name, 11 - number.size()));
}

Html legend(const std::vector<Output>& coloured, const Controller& controller) {
  const auto key = [](const char* colour, const Html& name) {
    return html(R"(<small><span class="key" style="background:{}"></span>{}</small>)", colour,
                name);
  };
  Html keys;
  for (std::size_t i = 0; i < coloured.size(); ++i) {
    keys += key(colours[i], code(legible(controller.symbols.outputs[coloured[i]], 20)));
  }
  return html("<p class=\"keys\">{}{}</p>\n", keys,
              key(colours.back(),
                  text(controller.is_randomised() ? "other answers, or a draw" : "other answers")));
}

}  // namespace

Html controller_graph(const Controller& controller, std::vector<NodeStory> stories) {
  stories = busiest_part(std::move(stories), controller);
  const std::vector<Arrow> arrows = arrows_among(stories, controller);
  std::vector<Link> links;
  for (const Arrow& arrow : arrows) {
    if (arrow.link.a != arrow.link.b) links.push_back(arrow.link);
  }
  const std::vector<Point> at = place(stories.size(), links);

  const bool labelled = arrows.size() <= most_labelled;
  const std::vector<Output> coloured = outputs_to_colour(arrows);
  Html marks, labels;
  for (const Arrow& arrow : arrows) {
    marks += draw(arrow, at, controller.symbols, coloured, labelled ? &labels : nullptr);
  }
  double share = 0;
  for (std::size_t i = 0; i < stories.size(); ++i) {
    marks += draw(stories[i], at[i], controller);
    share += stories[i].share;
  }
  const std::string part =
      stories.size() == controller.size()
          ? ""
          : fmt::format("These {} of the {} states take {} of the steps. ", stories.size(),
                        grouped(controller.size()), percent(share));
  const double width = std::ranges::max(at, {}, &Point::x).x + 2 * margin;
  const double height = std::ranges::max(at, {}, &Point::y).y + headroom + 36;
  const std::size_t most = most_arrows_each(stories.size());
  const std::string capped = controller.symbols.outputs.size() > most
                                 ? fmt::format(" Up to {} leave each box.", most)
                                 : "";
  const bool dashed = std::ranges::count(arrows, 0, &Arrow::flow) > 0;
  return html(
             "<p>{}A box sends its input, and the answer picks the next box. It starts in 0. "
             "Arrows are thicker if they are busier{}.{}</p>\n",
             part, dashed ? ", and dashed if the model never expects them" : "", capped) +
         html(R"(<svg width="{0:.0f}" viewBox="{1} {2} {0:.0f} {3:.0f}" role="img" )"
              R"(aria-label="The controller">{4}{5}</svg>)",
              width, -margin, -headroom, height, marks, labels) +
         (labelled ? Html() : legend(coloured, controller));
}

}  // namespace xieta::report
