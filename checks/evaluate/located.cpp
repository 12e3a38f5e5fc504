#include "checks/evaluate/located.hpp"

#include "parseval/numbers/outcome.hpp"

namespace parseval {

void rethrow_at(Location where) {
  try {
    throw;
  } catch (const Undefined& error) {
    throw Fault(where, error.what(), Fault::Kind::undefined);
  } catch (const Unfinished& error) {
    Fault fault(where, error.what(), Fault::Kind::undecided);
    fault.step = error.step;
    fault.steps = error.steps;
    throw Fault(fault);
  } catch (const Undecided& error) {
    throw Fault(where, error.what(), Fault::Kind::undecided);
  } catch (const NotFinite& error) {
    throw Fault(where, error.what(), Fault::Kind::rounding);
  } catch (const EndedEarly& error) {
    throw Fault(where, error.what(), Fault::Kind::rounding);
  } catch (const Invalid& error) {
    throw Fault(where, error.what());
  }
}

}  // namespace parseval
