#pragma once

#include "domain/model.hpp"
#include "learn/hidden/form.hpp"
#include "learn/hidden/matrix_stack.hpp"
#include "support/random.hpp"

namespace xieta {

/// A hidden machine, held as the counts that it expects a log to have.
struct Counts {
  Counts(std::size_t edges, std::size_t states) : moves(edges, states), starts(moves.width()) {}

  MatrixStack moves;          ///< By edge, from state and to state.
  std::vector<float> starts;  ///< By state, after a reset. Padded like a row.

  std::size_t size() const { return moves.size(); }
};

/// Counts as probabilities.
struct Parameters {
  MatrixStack moves;
  std::vector<float> after_reset;
  std::vector<float> long_run;
};

struct Smoothing {
  /// A count c is taken as c² / (c + this), and the rest goes to the prior. That starves the moves
  /// and states that rest on a step or two.
  float count_discount = 0;
  float outputs = 0.5;  ///< The evidence that a state's outputs borrow from all states'.
  float moves = 0.5;    ///< Likewise for where it moves.
};

/// The M-step of Baum-Welch, with the tying that the log's form asks for. `edges` are the log's
/// own, and may go on with others, which have no counts.
Parameters estimate(const EdgeLog& log, const std::vector<EdgeLog::Edge>& edges,
                    const Counts& counts, const Smoothing& smoothing);

/// The machine as a model, without its negligible states and branches.
Model to_model(const EdgeLog& log, const Counts& counts, const Smoothing& smoothing);

/// Baum-Welch keeps the rough shape of the machine that it starts from.
enum class Shape {
  loose,   ///< Any state may lead to any other.
  sticky,  ///< States last.
  ring,    ///< Each state leads to the next, as in a timer.
};

Counts random_counts(const EdgeLog& log, std::size_t size, Shape shape, Random& random);

/// The busiest states of a tracked model that was learned from the same log.
Counts counts_of(const EdgeLog& log, const Model& tracked, std::size_t size);

/// Counts that were made for another log with the same symbols and form.
Counts carried_over(const Counts& counts, const EdgeLog& from, const EdgeLog& to);

}  // namespace xieta
