#include "markov/linear_program.hpp"

#include <cmath>
#include <map>
#include <memory>
#include <new>

#include "domain/error.hpp"

// Last, since it defines macros with names such as REAL and EQ.
#include <lpsolve/lp_lib.h>

namespace xieta {
namespace {

// lp_solve counts rows and columns from 1. Row 0 is the objective.

void add_column(lprec* lp, const LinearProgram::Column& column) {
  std::map<int, double> sums{{0, column.objective}};
  for (const auto& [row, coefficient] : column.entries) sums[row + 1] += coefficient;
  std::vector<int> rows;
  Values coefficients;
  for (const auto& [row, sum] : sums) {
    rows.push_back(row);
    coefficients.push_back(sum);
  }
  if (!add_columnex(lp, rows.size(), coefficients.data(), rows.data())) throw std::bad_alloc();
  if (std::isfinite(column.most)) set_upbo(lp, get_Ncolumns(lp), column.most);
}

void start_from(lprec* lp, const std::vector<Index>& columns) {
  const int rows = get_Nrows(lp);
  std::vector<int> basis(rows + 1);
  for (int row = 1; row <= rows; ++row) {
    basis[row] = row <= std::ssize(columns) ? -(rows + 1 + columns[row - 1]) : -row;
  }
  set_basis(lp, basis.data(), FALSE);
}

}  // namespace

std::optional<Optimum> maximise(const LinearProgram& program) {
  const int rows = program.rows.size();
  const std::unique_ptr<lprec, decltype(&delete_lp)> owner(make_lp(rows, 0), delete_lp);
  lprec* lp = owner.get();
  if (lp == nullptr) throw std::bad_alloc();
  set_verbose(lp, NEUTRAL);
  // With its own scaling, lp_solve fails at discounts near 1 and calls sound programs infeasible.
  set_scaling(lp, SCALE_NONE);
  set_presolve(lp, PRESOLVE_DUALS, get_presolveloops(lp));
  set_maxim(lp);
  for (int row = 1; row <= rows; ++row) {
    const auto [relation, bound] = program.rows[row - 1];
    set_constr_type(lp, row, relation == LinearProgram::Relation::equal ? EQ : LE);
    set_rh(lp, row, bound);
  }
  for (const LinearProgram::Column& column : program.columns) add_column(lp, column);
  if (!program.basis.empty()) start_from(lp, program.basis);

  const int outcome = solve(lp);
  if (outcome == INFEASIBLE) return std::nullopt;
  double* columns = nullptr;
  double* prices = nullptr;
  if (outcome != OPTIMAL || !get_ptr_variables(lp, &columns) ||
      !get_ptr_sensitivity_rhs(lp, &prices, nullptr, nullptr)) {
    throw BadInput("lp_solve gave up with code {}; the problem is too badly conditioned for it",
                   outcome);
  }
  return Optimum{{columns, columns + program.columns.size()}, {prices, prices + rows}};
}

}  // namespace xieta
