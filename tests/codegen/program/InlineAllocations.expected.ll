@"type Node" = external hidden global [176 x i8], align 8
@monocc_current_thread = external thread_local(initialexec) global ptr

; Function Attrs: memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable
define monocc noalias nonnull ptr @"InlineAllocations:Escapes ()"() #0 {
BB0:
  %t1 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %t2 = load ptr, ptr %t1, align 8
  %t3 = getelementptr inbounds i8, ptr %t2, i64 8
  %t4 = load ptr, ptr %t3, align 8
  %t5 = getelementptr i8, ptr %t4, i64 32
  %t6 = getelementptr inbounds i8, ptr %t2, i64 16
  %t7 = load ptr, ptr %t6, align 8
  %t8 = icmp ule ptr %t5, %t7
  br i1 %t8, label %BB1, label %BB2, !prof !4

BB1:                                              ; preds = %BB0
  %t9 = getelementptr i8, ptr %t5, i64 8192
  call void @llvm.prefetch.p0(ptr %t9, i32 0, i32 3, i32 1)
  store ptr @"type Node", ptr %t4, align 8
  store atomic ptr %t5, ptr %t3 syncscope("singlethread") release, align 8
  fence syncscope("singlethread") seq_cst
  br label %BB3

BB2:                                              ; preds = %BB0
  %t10 = call ptr @monocc_new(ptr nonnull @"type Node") #5
  br label %BB3

BB3:                                              ; preds = %BB1, %BB2
  %t11 = phi ptr [ %t4, %BB1 ], [ %t10, %BB2 ]
  ret ptr %t11
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @llvm.prefetch.p0(ptr readonly captures(none), i32 immarg, i32 immarg, i32 immarg) #2

; Function Attrs: allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite)
declare noalias nonnull align 16 dereferenceable(16) ptr @monocc_new(ptr) #3

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc i32 @"InlineAllocations:Stays (int)"(i32 returned %arg_count) #4 {
BB0:
  ret i32 %arg_count
}

attributes #0 = { memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable "probe-stack"="inline-asm" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #3 = { allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite) "alloc-family"="monocc" }
attributes #4 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "probe-stack"="inline-asm" }
attributes #5 = { "monocc-element-size"="0" "monocc-size"="28" }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{i32 4, !"monocc.thread-access", i64 0}
!4 = !{!"branch_weights", i32 1048575, i32 1}
