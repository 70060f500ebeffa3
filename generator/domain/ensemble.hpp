#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "domain/model.hpp"
#include "domain/origin.hpp"

namespace xieta {

inline constexpr std::size_t max_delay = 64;
/// How many times a log is split into two halves, each of which gives a replicate.
inline constexpr std::size_t split_count = 6;
/// The last part of a log is one in so many of its steps.
inline constexpr std::size_t recent_parts = 5;

/// One model of the plant, as a learner fitted it. domain/expand.hpp makes a plain Model of it.
struct Fitted {
  /// Under a delay its input is the one that arrives, and it has one more: see delayed_symbols().
  Model model;
  std::size_t delay = 0;  ///< How many inputs are in flight.
  /// Whether one estimate stands in the rows of all inputs, since none shows in its own answer.
  bool pools_inputs = false;
  Measurements means;  ///< By branch.
  /// Under a delay, added to those: by the input that is sent, and then the output. NaN for a step
  /// that was never measured, whose mean is 0.
  Measurements sent_means;
  double weight = 1;  ///< Among the components.
  /// Whether it was saved expanded, as in format 1, so that equal rows may be copies of one.
  bool was_expanded = false;
  /// By device of the origin, the share of its steps in each state. Only the first component, the
  /// first reference and the replicates have these.
  std::vector<std::vector<StateWeight>> device_states;
};

/// The plant's symbols and one more input, the last, which arrives until a real one has.
Symbols delayed_symbols(const Symbols& symbols);

/// How the components were chosen, for people. It is not saved.
struct Selection {
  /// A learner's setting that finished near the front on held-out steps.
  struct Contender {
    std::string learner;
    std::string description;
    double excess_loss = 0;  ///< Over the best, in nats a step.
    double weight = 0;
  };

  std::string learner;                         ///< "window", "merge" or "hidden".
  std::string description;                     ///< Such as "history 2,2 and delay 1".
  std::map<std::string, std::size_t> figures;  ///< The same for the summary.
  std::string reason;                          ///< Empty if there was no choice.
  std::vector<Contender> contenders;           ///< Best first.
};

/// All that is known of the plant, and what `xieta learn` saves. A hand-written model is one
/// component without evidence.
struct Ensemble {
  Symbols symbols;
  Coding coding;
  /// Rival fits to the whole log, the best first. The controller is planned on their mixture.
  std::vector<Fitted> components;
  /// None, or two for each split: fits to its halves. Their spread says how sure we are.
  std::vector<Fitted> replicates;
  /// If options forced the components' learner: what all learners make of the log. It is not saved.
  std::vector<Fitted> reference;
  /// None, or one fit to the last part of the log. It shows a plant that changed meanwhile.
  std::vector<Fitted> recent;
  Origin origin;
  std::optional<Selection> selection;

  /// The best account of the whole log, whatever the controller is planned on.
  const std::vector<Fitted>& whole() const { return reference.empty() ? components : reference; }
};

/// The ensemble that is sure of one model.
Ensemble ensemble_of(Model model);

/// What a saved model says that it is. Every release reads all earlier versions.
inline constexpr const char* saved_model_format = "xieta-model";
inline constexpr int saved_model_version = 2;

}  // namespace xieta
