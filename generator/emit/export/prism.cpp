#include "emit/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "domain/error.hpp"
#include "emit/identifiers.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_transitions = 50'000'000;
/// PRISM refuses a lower bound of 0.
constexpr double least_bound = 1e-12;

/// A state of the model, and the step that led there and its reward.
using Arrival = std::tuple<State, Input, Output, double>;

/// PRISM's states are, in this order: the model's starts, its arrivals, a sink if there is a
/// discount, and a root that draws the start if there are several.
class Writer {
 public:
  Writer(const Model& model, double discount)
      : model_(model),
        discount_(discount),
        inputs_(prefixed_enumerators("in", model.symbols.inputs.names())) {
    for (const StateWeight& start : model.start) places_.push_back(start.state);
    for (std::size_t done = 0; done < places_.size();) explore(places_[done++]);  // which adds more
  }

  void write_transitions(std::ostream& out) {
    const std::size_t draws = has_root() ? model_.start.size() : 0;
    out << fmt::format("{} {} {}\n", size(), choices_ + has_sink() + has_root(),
                       transitions_ + has_sink() * (choices_ + 1) + draws);
    for (std::size_t place = 0; place < places_.size(); ++place) write_choices(out, place);
    if (has_sink()) out << fmt::format("{0} 0 {0} {1}\n", sink(), chance(1));
    for (std::size_t i = 0; i < draws; ++i) {
      out << fmt::format("{} 0 {} {}\n", size() - 1, i, chance(model_.start[i].probability));
    }
  }

  /// PRISM tells states apart by their variables, so one of them is the place itself.
  void write_states(std::ostream& out) const {
    out << "(place,state)\n";
    for (std::size_t place = 0; place < size(); ++place) {
      out << fmt::format("{0}:({0},{1})\n", place,
                         place < places_.size() ? places_[place] : model_.size());
    }
  }

  void write_labels(std::ostream& out) const {
    std::vector<std::string> labels{"init", "deadlock", "end"};
    const std::size_t first_input = labels.size(), first_output = first_input + inputs_.size();
    std::ranges::copy(inputs_, std::back_inserter(labels));
    std::ranges::copy(prefixed_enumerators("out", model_.symbols.outputs.names()),
                      std::back_inserter(labels));
    for (std::size_t i = 0; i < labels.size(); ++i) {
      out << fmt::format("{}{}=\"{}\"", i > 0 ? " " : "", i, labels[i]);
    }
    out << (has_root() ? "\n" : "\n0: 0\n");
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
      const auto [state, input, output, reward] = arrivals_[i];
      out << fmt::format("{}: {} {}\n", model_.start.size() + i, first_input + input,
                         first_output + output);
    }
    if (has_sink()) out << sink() << ": 2\n";
    if (has_root()) out << size() - 1 << ": 0\n";
  }

  /// A step that ends in the sink pays nothing, so the others make up for it.
  void write_rewards(std::ostream& out, double shift) const {
    out << size() << ' ' << arrivals_.size() << '\n';
    for (std::size_t i = 0; i < arrivals_.size(); ++i) {
      out << fmt::format("{} {}\n", model_.start.size() + i,
                         (std::get<double>(arrivals_[i]) + shift) / discount_);
    }
  }

 private:
  bool has_sink() const { return discount_ < 1; }
  bool has_root() const { return model_.start.size() > 1; }
  std::size_t sink() const { return places_.size(); }
  std::size_t size() const { return places_.size() + has_sink() + has_root(); }

  Interval bounds(const Branch& branch) const {
    return model_.bounds.empty() ? Interval{branch.probability, branch.probability}
                                 : model_.bounds[model_.place(branch)];
  }

  std::string chance(double low, double high) const {
    if (model_.bounds.empty()) return fmt::format("{}", low);
    return fmt::format("[{},{}]", std::min(std::max(low, least_bound), high), high);
  }
  std::string chance(double exact) const { return chance(exact, exact); }

  std::size_t place_after(Input input, const Branch& branch) {
    return model_.start.size() + arrivals_({branch.next, input, branch.output, branch.reward});
  }

  void explore(State state) {
    for (Input input : model_.symbols.inputs.all()) {
      choices_ += !model_.row(state, input).empty();
      for (const Branch& branch : model_.row(state, input)) {
        if (bounds(branch).high == 0) continue;
        if (place_after(input, branch) == places_.size()) places_.push_back(branch.next);
        ++transitions_;
      }
    }
    if (transitions_ > max_transitions) {
      throw BadInput("PRISM's files would have over {} transitions; export a smaller model",
                     max_transitions);
    }
  }

  void write_choices(std::ostream& out, std::size_t place) {
    std::size_t choice = 0;
    for (Input input : model_.symbols.inputs.all()) {
      const auto row = model_.row(places_[place], input);
      if (row.empty()) continue;
      const auto write = [&](std::size_t next, const std::string& probability) {
        out << fmt::format("{} {} {} {} {}\n", place, choice, next, probability, inputs_[input]);
      };
      for (const Branch& branch : row) {
        const auto [low, high] = bounds(branch);
        if (high > 0) write(place_after(input, branch), chance(discount_ * low, discount_ * high));
      }
      if (has_sink()) write(sink(), chance(1 - discount_));
      ++choice;
    }
  }

  const Model& model_;
  double discount_;
  std::vector<std::string> inputs_;  ///< As PRISM spells them.
  std::vector<State> places_;        ///< The model's state in each start and arrival.
  Numbering<Arrival> arrivals_;
  std::size_t choices_ = 0;
  std::size_t transitions_ = 0;
};

}  // namespace

double write_prism(const PrismFiles& files, const Model& model, double discount) {
  const double shift = std::max(0.0, -std::ranges::min(model.branches, {}, &Branch::reward).reward);
  Writer writer(model, discount);
  writer.write_transitions(files.transitions);
  writer.write_states(files.states);
  writer.write_labels(files.labels);
  writer.write_rewards(files.rewards, shift);
  return shift;
}

}  // namespace xieta
