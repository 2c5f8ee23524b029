; RUN: %scythe-lower --target=sm_75 --print-step=qualify-atomics %s -o %t \
; RUN:   | opt -passes='print<cycles>' -disable-output 2>&1 | FileCheck %s --check-prefix=BEFORE
; RUN: %scythe-lower --target=sm_75 --print-step=make-reducible %s -o %t \
; RUN:   | opt -passes='print<cycles>' -disable-output 2>&1 | FileCheck %s --check-prefix=AFTER

; BEFORE: entries({{[^ )]+ [^ )]+}})
; AFTER: entries({{[^ )]+}})
define void @two_ways_in(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %skips = load volatile i1, ptr %data
  br i1 %skips, label %middle, label %top
top:
  store volatile i32 1, ptr %data
  %leaves = load volatile i1, ptr %data
  br i1 %leaves, label %end, label %middle
middle:
  %stops = load volatile i1, ptr %data
  br i1 %stops, label %end, label %top
end:
  ret void
}
