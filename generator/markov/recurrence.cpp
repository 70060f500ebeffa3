#include "markov/recurrence.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseLU>

#include "domain/error.hpp"

namespace xieta {
namespace {

using Sparse = Eigen::SparseMatrix<double>;

constexpr double most_imbalance = 1e-12;
constexpr int most_iterations = 2'000;

/// Marks and returns what `root` reaches without passing a marked state.
template <class Neighbours>
std::vector<Index> flood(Index root, Neighbours neighbours, std::vector<bool>& marked) {
  std::vector<Index> found{root};
  marked[root] = true;
  for (std::size_t done = 0; done < found.size(); ++done) {
    for (const Index next : neighbours(found[done])) {
      if (!marked[next]) found.push_back(next);
      marked[next] = true;
    }
  }
  return found;
}

/// Floods backwards from each state in turn. A root reaches only its own flood and later ones, so
/// one that reaches no later root's class is recurrent itself.
std::vector<std::vector<Index>> closed_sets(const Game& chain) {
  std::vector<std::vector<Index>> sources(chain.size());
  for (Index state = 0; state < chain.size(); ++state) {
    for (const Index next : chain.successors(state)) sources[next].push_back(state);
  }
  const auto backwards = [&](Index state) { return std::span(sources[state]); };
  std::vector<bool> seen(chain.size()), draining(chain.size()), recurrent(chain.size());
  std::vector<Index> roots;
  for (Index state = 0; state < chain.size(); ++state) {
    if (!seen[state]) roots.push_back(flood(state, backwards, seen).front());
  }
  std::vector<std::vector<Index>> sets;
  for (; !roots.empty(); roots.pop_back()) {
    if (draining[roots.back()]) continue;
    flood(roots.back(), backwards, draining);
    sets.push_back(flood(
        roots.back(), [&](Index s) { return chain.successors(s); }, recurrent));
  }
  return sets;
}

/// I - P transposed, on `states`. `places` is scratch space for each state of the chain.
Sparse balance_equations(const Game& chain, const std::vector<Index>& states,
                         std::vector<int>& places) {
  const int size = states.size();
  for (int i = 0; i < size; ++i) places[states[i]] = i;
  std::vector<Eigen::Triplet<double>> entries;
  for (int i = 0; i < size; ++i) {
    entries.emplace_back(i, i, 1);
    for (Index b = chain.first_branch[states[i]]; b < chain.first_branch[states[i] + 1]; ++b) {
      entries.emplace_back(places[chain.next[b]], i, -chain.low[b]);
    }
  }
  Sparse balance(size, size);
  balance.setFromTriplets(entries.begin(), entries.end());
  return balance;
}

/// Iteration suits chains that mix fast, and elimination suits the slow, narrow ones.
Values stationary(Sparse balance) {
  const Eigen::Index size = balance.rows();
  if (size == 1) return {1};
  Eigen::VectorXd shares = Eigen::VectorXd::Constant(size, 1.0 / size);
  Eigen::BiCGSTAB<Sparse> iteration(balance);
  iteration.setTolerance(most_imbalance / 10).setMaxIterations(most_iterations);
  shares -= iteration.solve(balance * shares).eval();
  shares /= shares.sum();
  if (!shares.allFinite() || (balance * shares).lpNorm<1>() > most_imbalance) {
    // The equations sum to 0, so adding a share to one side and 1 to the other pins that share.
    Eigen::Index busiest = 0;
    if (shares.allFinite()) shares.maxCoeff(&busiest);
    balance.coeffRef(busiest, busiest) += 1;
    const Eigen::SparseLU<Sparse> elimination(balance);
    if (elimination.info() != Eigen::Success) {
      throw BadInput(
          "the closed loop mixes too slowly for its long run to be computed; drop the model's "
          "rarest branches");
    }
    shares = elimination.solve(Eigen::VectorXd::Unit(size, busiest));
    shares /= shares.sum();
  }
  return {shares.begin(), shares.end()};
}

}  // namespace

std::vector<RecurrentClass> recurrent_classes(const Game& chain) {
  std::vector<RecurrentClass> classes;
  std::vector<int> places(chain.size());
  for (std::vector<Index>& states : closed_sets(chain)) {
    Values shares = stationary(balance_equations(chain, states, places));
    classes.push_back({std::move(states), std::move(shares)});
  }
  return classes;
}

}  // namespace xieta
