@record = external global i8

declare noalias ptr @monocc_new(ptr)

define i32 @stays(i32 %value) {
  ret i32 %value
}

define ptr @escapes() {
  %object = call ptr @monocc_new(ptr @record) #1
  ret ptr %object
}

define ptr @large() {
  %object = call ptr @monocc_new(ptr @record) #2
  %type = load ptr, ptr %object, align 8
  ret ptr %type
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #0

attributes #0 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #1 = { "monocc-element-size"="0" "monocc-size"="12" }
attributes #2 = { "monocc-element-size"="0" "monocc-size"="4096" }
