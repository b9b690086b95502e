; Function Attrs: uwtable
define monocc i16 @"Pointers:Index (int16*,int)"(ptr readonly captures(address) %arg_start, i32 %arg_index) #0 {
BB0:
  %t1 = sext i32 %arg_index to i64
  %t2 = shl nsw i64 %t1, 1
  %t3 = tail call ptr asm "", "=r,0"(ptr captures(ret: address, provenance) %arg_start) #3
  %t4 = getelementptr i8, ptr %t3, i64 %t2
  %t5 = icmp eq ptr %arg_start, null
  %t6 = icmp ult ptr %t4, inttoptr (i64 4096 to ptr)
  %t7 = and i1 %t5, %t6
  br i1 %t7, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t8 = load atomic i16, ptr %t4 unordered, align 2, !tbaa !3
  ret i16 %t8

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #4
  unreachable
}

; Function Attrs: noreturn
declare monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #1

; Function Attrs: mustprogress nofree nosync nounwind willreturn memory(none) uwtable
define monocc ptr @"Pointers:Step (long&,int)"(ptr readnone captures(ret: address, provenance) %arg_start, i32 %arg_count) #2 {
BB0:
  %t1 = sext i32 %arg_count to i64
  %t2 = tail call ptr asm "", "=r,0"(ptr captures(ret: address, provenance) %arg_start) #3
  %t3 = getelementptr [8 x i8], ptr %t2, i64 %t1
  ret ptr %t3
}

; Function Attrs: uwtable
define monocc i64 @"Pointers:Unaligned (byte*)"(ptr readonly captures(address_is_null) %arg_bytes) #0 {
BB0:
  %t1 = icmp eq ptr %arg_bytes, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = load i64, ptr %arg_bytes, align 1, !tbaa !7
  ret i64 %t2

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #4
  unreachable
}

; Function Attrs: uwtable
define monocc void @"Pointers:Volatile (Pointers/Flag)"(ptr %arg_flag) #0 {
BB0:
  %t1 = icmp eq ptr %arg_flag, null
  br i1 %t1, label %BB2, label %BB1

BB1:                                              ; preds = %BB0
  %t2 = getelementptr inbounds nuw i8, ptr %arg_flag, i64 8
  %t3 = load atomic volatile i32, ptr %t2 acquire, align 4
  %t4 = add i32 %t3, 1
  store atomic volatile i32 %t4, ptr %t2 release, align 4
  ret void

BB2:                                              ; preds = %BB0
  call monocc void @"[Monocc.Runtime]Monocc.Runtime.Faults:NullReference ()"() #4
  unreachable
}

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { noreturn }
attributes #2 = { mustprogress nofree nosync nounwind willreturn memory(none) uwtable "probe-stack"="inline-asm" }
attributes #3 = { nounwind memory(none) }
attributes #4 = { nomerge noreturn }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
!3 = !{!4, !4, i64 0}
!4 = !{!"number", !5, i64 0}
!5 = !{!"any", !6, i64 0}
!6 = !{!"monocc"}
!7 = !{!5, !5, i64 0}
