define i32 @to_byte(i8 %a, i8 %b) {
  %left = zext i8 %a to i32
  %right = zext i8 %b to i32
  %sum = add i32 %left, %right
  %1 = trunc i32 %left to i8
  %2 = trunc i32 %right to i8
  %3 = call i8 @llvm.uadd.sat.i8(i8 %1, i8 %2)
  %4 = zext i8 %3 to i32
  %limited = call i32 @llvm.smin.i32(i32 %sum, i32 255)
  ret i32 %4
}

define i32 @to_other_limit(i8 %a, i8 %b) {
  %left = zext i8 %a to i32
  %right = zext i8 %b to i32
  %sum = add i32 %left, %right
  %limited = call i32 @llvm.smin.i32(i32 %sum, i32 200)
  ret i32 %limited
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i8 @llvm.uadd.sat.i8(i8, i8) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
