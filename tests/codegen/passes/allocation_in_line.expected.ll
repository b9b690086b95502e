@record = external global i8
@monocc_current_thread = external thread_local(initialexec) global ptr

declare noalias ptr @monocc_new(ptr)

declare noalias ptr @monocc_new_array(ptr, i64)

define ptr @object() {
  %1 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %2 = load ptr, ptr %1, align 8
  %3 = getelementptr inbounds ptr, ptr %2, i64 2
  %4 = load ptr, ptr %3, align 8
  %5 = icmp ne ptr %4, null
  br i1 %5, label %6, label %.split, !prof !1

6:                                                ; preds = %0
  %7 = load ptr, ptr %4, align 8
  store ptr %7, ptr %3, align 8
  br label %.split.split

.split:                                           ; preds = %0
  %object = call ptr @monocc_new(ptr @record) #1
  br label %.split.split

.split.split:                                     ; preds = %6, %.split
  %8 = phi ptr [ %4, %6 ], [ %object, %.split ]
  ret ptr %8
}

define ptr @array(i64 %length) {
  %1 = icmp ule i64 %length, 91
  br i1 %1, label %2, label %.split, !prof !1

2:                                                ; preds = %0
  %3 = mul i64 %length, 4
  %4 = add i64 %3, 32
  %5 = lshr i64 %4, 4
  %6 = call ptr @llvm.threadlocal.address.p0(ptr @monocc_current_thread)
  %7 = load ptr, ptr %6, align 8
  %8 = getelementptr inbounds ptr, ptr %7, i64 %5
  %9 = load ptr, ptr %8, align 8
  %10 = icmp ne ptr %9, null
  br i1 %10, label %11, label %.split, !prof !1

11:                                               ; preds = %2
  %12 = load ptr, ptr %9, align 8
  store ptr %12, ptr %8, align 8
  %13 = trunc i64 %length to i32
  %14 = getelementptr inbounds i8, ptr %9, i64 8
  store i32 %13, ptr %14, align 4
  br label %.split.split

.split:                                           ; preds = %2, %0
  %array = call ptr @monocc_new_array(ptr @record, i64 %length) #2
  br label %.split.split

.split.split:                                     ; preds = %11, %.split
  %15 = phi ptr [ %9, %11 ], [ %array, %.split ]
  ret ptr %15
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #0

attributes #0 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { "monocc-element-size"="0" "monocc-size"="24" }
attributes #2 = { "monocc-element-size"="4" "monocc-size"="16" }

!llvm.module.flags = !{!0}

!0 = !{i32 4, !"monocc.free-lists", i64 0}
!1 = !{!"branch_weights", i32 1048575, i32 1}
