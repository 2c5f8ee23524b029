; RUN: %avx2-after widen %s | FileCheck %s --implicit-check-not=@llvm.masked
; RUN: %after widen %s | FileCheck %s --check-prefix=AVX512

; AVX2 writes back what idle lanes find in local memory, which may be of any type.
; CHECK-LABEL: define {{.*}} @some_lanes.body(
; CHECK:       load <16 x i16>, ptr {{.*}} !tbaa
; CHECK:       [[OLD:%.+]] = load <16 x i16>, ptr %{{[0-9]+}}, align 2{{$}}
; CHECK:       [[KEPT:%.+]] = freeze <16 x i16> [[OLD]]
; CHECK:       [[NEW:%.+]] = select <16 x i1> {{.*}}, <16 x i16> [[KEPT]]
; CHECK:       store <16 x i16> [[NEW]], ptr %{{[0-9]+}}, align 2{{$}}
; AVX512:      @llvm.masked.store.v32i16
define void @some_lanes(ptr %closure) #0 {
  %reach = load i64, ptr %closure
  %local = call ptr @__scythe_local_memory()
  %id = call i64 @__scythe_local_id(i32 0)
  %is_near = icmp ult i64 %id, %reach
  br i1 %is_near, label %copy, label %end
copy:
  %own = getelementptr i16, ptr %local, i64 %id
  %other = getelementptr i16, ptr %own, i64 %reach
  %x = load i16, ptr %other, !tbaa !0
  store i16 %x, ptr %own, !tbaa !0
  br label %end
end:
  ret void
}

declare i64 @__scythe_local_id(i32)
declare ptr @__scythe_local_memory()
attributes #0 = { "scythe-kernel"="nd_range" "scythe-closure-size"="8" "scythe-closure-alignment"="8" }

!0 = !{!1, !1, i64 0}
!1 = !{!"short", !2, i64 0}
!2 = !{!"types"}
