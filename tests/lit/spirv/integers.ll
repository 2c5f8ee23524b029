; RUN: %spirv %s | FileCheck %s --implicit-check-not='OpTypeInt {{24|33|96|128}}'

; An odd width is loaded in pieces, and its sum loses the carry.
; CHECK: OpLoad %ushort
; CHECK: OpLoad %uchar
; CHECK: [[SUM:%.*]] = OpIAdd %uint
; CHECK-NEXT: OpBitwiseAnd %uint [[SUM]] %uint_16777215
define void @odd(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load i24, ptr %data
  %sum = add i24 %x, 5
  store i24 %sum, ptr %data
  ret void
}

; CHECK: module
; CHECK: u_mul_hi
; CHECK: popcount
define void @wide(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="8" {
  %data = load ptr, ptr %closure
  %x = load i128, ptr %data
  %square = mul i128 %x, %x
  %quotient = sdiv i128 %square, %x
  %part = trunc i128 %quotient to i96
  %reversed = call i96 @llvm.bitreverse.i96(i96 %part)
  %small = trunc i96 %reversed to i33
  %pair = call {i33, i1} @llvm.smul.with.overflow.i33(i33 %small, i33 %small)
  store {i33, i1} %pair, ptr %data
  ret void
}
