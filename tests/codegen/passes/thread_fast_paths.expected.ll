@record = external global i8
@monocc_current_thread = external thread_local(initialexec) global ptr

declare noalias ptr @monocc_new(ptr)

declare noalias ptr @monocc_new_array(ptr, i64)

declare ptr @monocc_thread_static(ptr)

define ptr @object() {
  %1 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %2 = load ptr, ptr %1, align 8
  %cursor = getelementptr inbounds i8, ptr %2, i64 8
  %object1 = load ptr, ptr %cursor, align 8
  %end = getelementptr i8, ptr %object1, i64 32
  %limit = getelementptr inbounds i8, ptr %2, i64 16
  %3 = load ptr, ptr %limit, align 8
  %4 = icmp ule ptr %end, %3
  br i1 %4, label %5, label %.split, !prof !1

5:                                                ; preds = %0
  %6 = getelementptr i8, ptr %end, i64 8192
  call void @llvm.prefetch.p0(ptr %6, i32 0, i32 3, i32 1)
  store ptr @record, ptr %object1, align 8
  store atomic ptr %end, ptr %cursor syncscope("singlethread") release, align 8
  fence syncscope("singlethread") seq_cst
  br label %.split.split

.split:                                           ; preds = %0
  %object = call ptr @monocc_new(ptr @record) #2
  br label %.split.split

.split.split:                                     ; preds = %5, %.split
  %7 = phi ptr [ %object1, %5 ], [ %object, %.split ]
  ret ptr %7
}

define ptr @array(i64 %length) {
  %1 = icmp ult i64 %length, 256
  br i1 %1, label %2, label %.split, !prof !1

2:                                                ; preds = %0
  %3 = mul i64 %length, 4
  %4 = add i64 %3, 32
  %size = and i64 %4, -16
  %5 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %6 = load ptr, ptr %5, align 8
  %cursor = getelementptr inbounds i8, ptr %6, i64 8
  %object = load ptr, ptr %cursor, align 8
  %end = getelementptr i8, ptr %object, i64 %size
  %limit = getelementptr inbounds i8, ptr %6, i64 16
  %7 = load ptr, ptr %limit, align 8
  %8 = icmp ule ptr %end, %7
  br i1 %8, label %9, label %.split, !prof !1

9:                                                ; preds = %2
  %10 = getelementptr i8, ptr %end, i64 8192
  call void @llvm.prefetch.p0(ptr %10, i32 0, i32 3, i32 1)
  store ptr @record, ptr %object, align 8
  %11 = trunc i64 %length to i32
  %12 = getelementptr inbounds i8, ptr %object, i64 8
  store i32 %11, ptr %12, align 4
  store atomic ptr %end, ptr %cursor syncscope("singlethread") release, align 8
  fence syncscope("singlethread") seq_cst
  br label %.split.split

.split:                                           ; preds = %2, %0
  %array = call ptr @monocc_new_array(ptr @record, i64 %length) #3
  br label %.split.split

.split.split:                                     ; preds = %9, %.split
  %13 = phi ptr [ %object, %9 ], [ %array, %.split ]
  ret ptr %13
}

define ptr @static() {
  %offset = load atomic i32, ptr @record unordered, align 4
  %1 = icmp ne i32 %offset, 0
  br i1 %1, label %2, label %.split, !prof !1

2:                                                ; preds = %0
  %3 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %4 = load ptr, ptr %3, align 8
  %5 = zext i32 %offset to i64
  %6 = getelementptr inbounds i8, ptr %4, i64 %5
  br label %.split.split

.split:                                           ; preds = %0
  %address = call ptr @monocc_thread_static(ptr @record)
  br label %.split.split

.split.split:                                     ; preds = %2, %.split
  %7 = phi ptr [ %6, %2 ], [ %address, %.split ]
  ret ptr %7
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)
declare void @llvm.prefetch.p0(ptr readonly captures(none), i32 immarg, i32 immarg, i32 immarg) #1

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) }
attributes #2 = { "monocc-element-size"="0" "monocc-size"="24" }
attributes #3 = { "monocc-element-size"="4" "monocc-size"="16" }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"monocc.thread-access", i64 0}
!1 = !{!"branch_weights", i32 1048575, i32 1}
