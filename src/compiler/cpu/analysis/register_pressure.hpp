#pragma once

namespace scythe::cpu {

class Shapes;

/// The most bytes that each lane keeps in registers in a body's innermost loops, if those would
/// gain from more lanes, and otherwise 0. They gain if each trip waits for a result of the last,
/// and all lanes make every trip without a gather.
unsigned chained_bytes(const Shapes &shapes);

} // namespace scythe::cpu
