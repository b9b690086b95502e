define ptr @steps(ptr %start, i64 %distance) {
  %needed = call ptr asm "", "=r,0"(ptr captures(ret: address, provenance) %start) #0
  %far = getelementptr i8, ptr %needed, i64 %distance
  %again = call ptr asm "", "=r,0"(ptr captures(ret: address, provenance) %far) #0
  %farther = getelementptr i8, ptr %again, i64 %distance
  %forConstant = call ptr asm "", "=r,0"(ptr captures(ret: address, provenance) %start) #0
  %near = getelementptr i8, ptr %forConstant, i64 8
  store ptr %farther, ptr %near, align 8
  ret ptr %far
}

attributes #0 = { nounwind memory(none) }
