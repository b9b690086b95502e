declare ptr @monocc.launder(ptr captures(ret: address, provenance))

define ptr @steps(ptr %start, i64 %distance) {
  %needed = call ptr @monocc.launder(ptr %start)
  %far = getelementptr i8, ptr %needed, i64 %distance
  %farther = getelementptr i8, ptr %far, i64 %distance
  %near = getelementptr i8, ptr %start, i64 8
  store ptr %farther, ptr %near, align 8
  ret ptr %far
}
