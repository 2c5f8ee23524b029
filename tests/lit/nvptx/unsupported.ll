; What PTX cannot do is reported with its place, and spares the other kernels.
; RUN: %ptx %s | FileCheck %s --implicit-check-not=.loc --implicit-check-not="== "
; RUN: %ptx %s --line-tables | FileCheck %s --check-prefix=LINES

; CHECK: == wide_integers
; LINES: .target sm_75{{$}}
; LINES: .loc 1 20 3
; LINES-NOT: .debug_info
define void @wide_integers(ptr %closure) #0 !dbg !7 {
  %data = load ptr, ptr %closure
  %x = load i128, ptr %data
  %quotient = sdiv i128 1000, %x
  %real = sitofp i128 %quotient to double
  store double %real, ptr %data, !dbg !8
  ret void
}

; CHECK: "a_long_double": {
; CHECK: "function": "helper",
; CHECK-NEXT: "line": 3
; CHECK: "function": "kernel",
; CHECK-NEXT: "line": 9
; CHECK: "message": "uses 'long double', which NVIDIA GPUs lack; use 'double'"
define internal void @helper(ptr %data) noinline !dbg !3 {
  %x = load x86_fp80, ptr %data, !dbg !4
  %square = fmul x86_fp80 %x, %x, !dbg !4
  store x86_fp80 %square, ptr %data, !dbg !4
  ret void
}

define void @a_long_double(ptr %closure) #0 !dbg !5 {
  %data = load ptr, ptr %closure
  call void @helper(ptr %data), !dbg !6
  ret void
}

; CHECK: "message": "uses the x86 instruction 'sse2.pause', which NVIDIA GPUs lack"
define void @b_x86(ptr %closure) #0 {
  call void @llvm.x86.sse2.pause()
  ret void
}

; CHECK: "message": "needs 40000 bytes of arguments, and NVIDIA GPUs take at most 32764;
define void @c_huge(ptr %closure) "scythe-kernel"="single_task" "scythe-closure-size"="40000" {
  ret void
}

; CHECK: "message": "calls 'no_such_maths', which no maths library
declare void @no_such_maths()
define void @d_undefined(ptr %closure) #0 {
  call void @no_such_maths()
  ret void
}

attributes #0 = { "scythe-kernel"="single_task" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.cpp", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "helper", file: !1, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 3, column: 1, scope: !3)
!5 = distinct !DISubprogram(name: "kernel", file: !1, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 9, column: 1, scope: !5)
!7 = distinct !DISubprogram(name: "wide", file: !1, type: !9, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 20, column: 3, scope: !7)
!9 = !DISubroutineType(types: !{})
