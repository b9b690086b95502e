@"type Node" = external hidden global [168 x i8], align 8
@monocc_current_thread = external thread_local(initialexec) global ptr

; Function Attrs: memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable
define monocc noalias nonnull ptr @"InlineAllocations:Escapes ()"() #0 {
BB0:
  %t1 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %t2 = load ptr, ptr %t1, align 8
  %t3 = getelementptr inbounds ptr, ptr %t2, i64 2
  %t4 = load ptr, ptr %t3, align 8
  %t5 = icmp ne ptr %t4, null
  br i1 %t5, label %BB1, label %BB2, !prof !3

BB1:                                              ; preds = %BB0
  %t6 = load ptr, ptr %t4, align 8
  store ptr %t6, ptr %t3, align 8
  br label %BB3

BB2:                                              ; preds = %BB0
  %t7 = call ptr @monocc_new(ptr nonnull @"type Node") #4
  br label %BB3

BB3:                                              ; preds = %BB1, %BB2
  %t8 = phi ptr [ %t4, %BB1 ], [ %t7, %BB2 ]
  store atomic ptr @"type Node", ptr %t8 unordered, align 16
  ret ptr %t8
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #1

; Function Attrs: allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite)
declare noalias nonnull align 16 dereferenceable(16) ptr @monocc_new(ptr) #2

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable
define monocc i32 @"InlineAllocations:Stays (int)"(i32 returned %arg_count) #3 {
BB0:
  ret i32 %arg_count
}

attributes #0 = { memory(readwrite, argmem: none, target_mem0: none, target_mem1: none) uwtable "probe-stack"="inline-asm" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { allockind("alloc,zeroed") memory(argmem: read, inaccessiblemem: readwrite) "alloc-family"="monocc" }
attributes #3 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) uwtable "probe-stack"="inline-asm" }
attributes #4 = { "monocc-element-size"="0" "monocc-size"="28" }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 4, !"monocc.free-lists", i64 0}
!3 = !{!"branch_weights", i32 1048575, i32 1}
