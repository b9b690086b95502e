; pass: stack-allocation
; An object leaves the heap unless it escapes or is large.

@record = external global i8

declare noalias ptr @monocc_new(ptr)

define i32 @stays(i32 %value) {
  %object = call ptr @monocc_new(ptr @record) #0
  %field = getelementptr inbounds i8, ptr %object, i64 8
  store i32 %value, ptr %field
  %read = load i32, ptr %field
  ret i32 %read
}

define ptr @escapes() {
  %object = call ptr @monocc_new(ptr @record) #0
  ret ptr %object
}

define ptr @large() {
  %object = call ptr @monocc_new(ptr @record) #1
  %type = load ptr, ptr %object
  ret ptr %type
}

attributes #0 = { "monocc-size"="12" "monocc-element-size"="0" }
attributes #1 = { "monocc-size"="4096" "monocc-element-size"="0" }
