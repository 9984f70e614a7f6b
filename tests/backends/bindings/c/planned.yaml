library: libplanned.so
headers: planned.h
success: PL_OK
setup:
  call: pl_start
  args: {version: PL_VERSION, log: null}
args: {n: "size(inputs[0])"}
ops:
  cumulative_sum:
    let: {plan: out()}
    args: {rank: rank(x)}
    refuses: all
    forward:
      - name: checked
        calls:
          - pl_create
          - PL_API pl_status pl_run(pl_plan_t plan, PL_IN float *__restrict x, float y[], size_t n);
        cleanup: pl_free
      - {name: blind, calls: [pl_create_blindly, pl_run], cleanup: pl_free}
      - name: unmade
        calls: [{call: pl_none, returns: made}, {call: pl_run, args: {plan: made}}]
        cleanup: {call: pl_free, args: {plan: made}}
  negative:
    - let: {room: out()}
      calls: [pl_room, pl_pairs]
      args: {pairs: [{from: x}, {to: y}], sign: "'-'", work: scratch(room)}
    - let: {sizes: out()}
      calls: [{call: pl_measure, returns: ignored}, {call: pl_join, returns: pair}, pl_sized]
    - pl_renamed
    - pl_spoil_a_lane
    - {call: pl_signs, returns: {negated: y}}
    - {call: pl_subtract, args: {arg1: 0, arg2: x}}
  subtract: pl_subtract
