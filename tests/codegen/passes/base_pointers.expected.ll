define void @walks(ptr %array, i64 %count) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %element = getelementptr inbounds i32, ptr %array, i64 %i
  store i32 0, ptr %element, align 4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done

done:                                             ; preds = %loop
  call void (...) @llvm.fake.use(ptr %array)
  ret void
}

define i8 @strays(ptr %array, i64 %back, i64 %i) {
  %outside = getelementptr i8, ptr %array, i64 %back
  %element = getelementptr i8, ptr %outside, i64 %i
  %value = load i8, ptr %element, align 1
  call void (...) @llvm.fake.use(ptr %array)
  ret i8 %value
}

define i8 @stays_inside(ptr %array) {
  %element = getelementptr inbounds i8, ptr %array, i64 16
  %value = load i8, ptr %element, align 1
  ret i8 %value
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.fake.use(...) #0

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
