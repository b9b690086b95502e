; pass: lower-laundering
; Each call becomes empty assembly.

declare ptr @monocc.launder(ptr captures(ret: address, provenance))

define ptr @steps(ptr %start, i64 %distance) {
  %needed = call ptr @monocc.launder(ptr %start)
  %far = getelementptr i8, ptr %needed, i64 %distance
  %again = call ptr @monocc.launder(ptr %far)
  %farther = getelementptr i8, ptr %again, i64 %distance
  %forConstant = call ptr @monocc.launder(ptr %start)
  %near = getelementptr i8, ptr %forConstant, i64 8
  store ptr %farther, ptr %near
  ret ptr %far
}
