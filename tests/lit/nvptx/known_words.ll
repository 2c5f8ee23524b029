; A word of the closure that the front end knows is a constant.
; RUN: %ptx %s | FileCheck %s

; CHECK: st.global.b64 {{.*}}, 17;
define void @known(ptr %closure) #0 {
  %out = load ptr, ptr %closure
  %second = getelementptr inbounds i8, ptr %closure, i64 8
  %word = load i64, ptr %second
  store i64 %word, ptr %out, align 8
  ret void
}

attributes #0 = { "scythe-kernel"="single_task" "scythe-closure-size"="16" "scythe-word-8"="17" }
