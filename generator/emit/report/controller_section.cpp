#include <algorithm>

#include "emit/labels.hpp"
#include "emit/report/axis.hpp"
#include "emit/report/sections.hpp"
#include "support/numbering.hpp"

namespace xieta::report {
namespace {

constexpr std::size_t most_rows = 256;
constexpr std::size_t most_exits = 4;
/// Fewer tries than this are marked.
constexpr double thin = 20;

/// The busiest first, if they do not all fit.
Html exits_cell(const NodeStory& story, const Controller& controller) {
  std::vector<std::pair<double, std::string>> lines;
  for (const auto& [to, chance] : controller.detours_from(story.node)) {
    lines.emplace_back(1, fmt::format("{} at once → {}", percent(1.0 * chance / certain), +to));
  }
  const auto all = exits(controller, story.node);
  for (const auto& [next, outputs] : all) {
    double flow = 0;
    for (const Output output : outputs) flow += story.flows[output];
    const std::string when = all.size() == 1 ? "any" : listed(outputs, controller.symbols, 2);
    lines.emplace_back(flow, fmt::format("{} → {}", when, +next));
  }
  if (lines.size() > most_exits) {
    std::ranges::stable_sort(lines, std::greater(), [](const auto& line) { return line.first; });
    lines[most_exits - 1].second = fmt::format("and {} more", lines.size() - most_exits + 1);
    lines.resize(most_exits);
  } else {
    std::ranges::sort(lines, {}, [](const auto& line) { return line.second; });
  }
  Html cell;
  for (const auto& [flow, line] : lines)
    cell += html("<span class=\"exit\">{}</span> ", code(line));
  return cell;
}

Html history_cell(const NodeStory& story, const Symbols& symbols) {
  if (!story.depth) return html("<small>only after an override</small>");
  if (story.history.empty()) return html("<small>the start</small>");
  const std::size_t earlier = *story.depth - story.history.size();
  return (earlier > 0 ? html("<small>{} more, then</small> ", earlier) : Html()) +
         code(listed(story.history, symbols));
}

Html state_table(const std::vector<NodeStory>& stories, const Findings& findings) {
  const Controller& controller = findings.design().controller;
  const auto& inputs = controller.symbols.inputs;
  const bool learned = is_learned(findings.model());
  double largest_loss = 0;
  for (const NodeStory& story : stories) {
    if (story.runner_up) largest_loss = std::max(largest_loss, std::abs(story.runner_up->loss));
  }
  Rows rows;
  for (const NodeStory& story : stories) {
    Html evidence, runner_up, loss;
    if (learned && story.share > 0) {
      evidence = html(R"(<span class="{}">{}</span>)", story.evidence < thin ? "thin" : "",
                      grouped(story.evidence));
    }
    if (story.runner_up) {
      runner_up = code(legible(inputs[story.runner_up->input]));

      loss = text(figure(story.runner_up->loss, largest_loss));
    }
    rows.push_back({html("{}", +story.node), code(legible(inputs[controller.inputs[story.node]])),
                    exits_cell(story, controller), history_cell(story, controller.symbols),
                    share_bar(story.share), evidence, runner_up, loss});
  }
  return table({">State", "Sends", "Next", "A shortest history", ">Steps", ">Evidence", "Runner-up",
                ">Loses"},
               rows);
}

/// Where the table goes from its start if one answer keeps coming, as from a stuck sensor or a dead
/// link. Draws are left out.
Html persistence_table(const Controller& controller) {
  constexpr std::size_t most_outputs_shown = 64, most_inputs_shown = 6;
  const auto& [inputs, outputs] = controller.symbols;
  Rows rows;
  for (Output output : ids<Output>(std::min(outputs.size(), most_outputs_shown))) {
    Numbering<Node> path;
    Node node;
    for (; !path.contains(node); node = controller.next(node, output)) path(node);
    const std::size_t entry = path(node);
    std::vector<std::string> names;
    for (const Node each : std::span(path.keys()).subspan(entry))
      names.push_back(legible(inputs[controller.inputs[each]]));
    if (std::ranges::count(names, names.front()) == std::ssize(names)) names.resize(1);
    if (names.size() > most_inputs_shown) {
      names[most_inputs_shown] = fmt::format("and {} more", names.size() - most_inputs_shown);
      names.resize(most_inputs_shown + 1);
    }
    rows.push_back(
        {code(legible(outputs[output])),
         code(fmt::format("{}", fmt::join(names, ", "))) + text(names.size() > 1 ? " in turn" : ""),
         text(grouped(entry))});
  }
  return html(
             "<h3>If one answer persists</h3>\n<p>What the table settles on from its start, as "
             "with a "
             "stuck sensor or a dead link{}.</p>\n",
             controller.is_randomised() ? ", leaving its draws aside" : "") +
         table({"Answer", "It keeps sending", ">After steps"}, rows);
}

/// What the user asked of the controller, beyond reward.
Html commitments(const Findings& findings) {
  const Design& design = findings.design();
  const double step = 1 - findings.discount();
  Html facts;
  for (std::size_t k = 0; k < findings.problem.budgets.size(); ++k) {
    facts += fact("Budget", html("spends {}", described_budget(k, findings)));
  }
  if (design.bounds) {
    facts += fact("Bounds", html("{:.4g} to {:.4g} a step, if the plant has the model's states",
                                 design.bounds->low * step, design.bounds->high * step));
  }
  if (design.closed_loop_value) {
    facts += fact("Closed loop", html("would earn {:.4g} a step, predicted by the model",
                                      *design.closed_loop_value * step));
  }
  return facts.markup.empty() ? facts : html("<dl>{}</dl>\n", facts);
}

}  // namespace

Html controller_section(const Findings& findings) {
  const Controller& controller = findings.design().controller;
  const std::vector<NodeStory> stories =
      explain(findings.model(), findings.problem.task, controller, most_rows);
  const std::string part =
      stories.size() < controller.size()
          ? fmt::format("The {} busiest; --table writes them all. ", stories.size())
          : "";
  return section(
      "The controller",
      html("{}{}<h3>Its states</h3>\n<p>{}<i>Steps</i> is a state's discounted share of them. "
           "<i>Evidence</i> is how often the log tried its input in such a situation, in red if "
           "seldom. The <i>runner-up</i> is the best other input, and <i>loses</i> that much "
           "discounted reward if sent once; below 0, size, thin evidence or a budget decided. All "
           "are "
           "predicted by the model.</p>\n{}",
           commitments(findings), controller_graph(controller, stories), part,
           state_table(stories, findings) + persistence_table(controller)));
}

}  // namespace xieta::report
