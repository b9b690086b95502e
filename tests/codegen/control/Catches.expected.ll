@"type Catches/Failure" = external hidden global [176 x i8], align 8
@"type object" = external hidden global [176 x i8], align 8

; Function Attrs: uwtable
define monocc i32 @"Catches:Catch ()"() #0 personality ptr @monocc_personality {
BB0:
  %t1 = invoke monocc i32 @"Opaque:Number ()"()
          to label %BB2 unwind label %BB3

BB1:                                              ; preds = %BB3
  %t2 = extractvalue { ptr, i32 } %t6, 0
  %t3 = getelementptr inbounds nuw i8, ptr %t2, i64 32
  %t4 = load atomic ptr, ptr %t3 unordered, align 8
  call monocc void @"Opaque:Use<Catches/Failure> (Catches/Failure)"(ptr %t4)
  br label %BB2

BB2:                                              ; preds = %BB0, %BB1
  %t5 = phi i32 [ 0, %BB1 ], [ %t1, %BB0 ]
  ret i32 %t5

BB3:                                              ; preds = %BB0
  %t6 = landingpad { ptr, i32 }
          catch ptr @"type Catches/Failure"
  %t7 = extractvalue { ptr, i32 } %t6, 1
  %t8 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @"type Catches/Failure")
  %t9 = icmp eq i32 %t7, %t8
  br i1 %t9, label %BB1, label %BB4

BB4:                                              ; preds = %BB3
  unreachable
}

declare i32 @monocc_personality()

declare monocc i32 @"Opaque:Number ()"()

declare monocc void @"Opaque:Use<Catches/Failure> (Catches/Failure)"(ptr)

; Function Attrs: nofree nosync nounwind memory(none)
declare i32 @llvm.eh.typeid.for.p0(ptr) #1

; Function Attrs: uwtable
define monocc i32 @"Catches:Rethrow ()"() #0 personality ptr @monocc_personality {
BB0:
  %t1 = invoke monocc i32 @"Opaque:Number ()"()
          to label %BB2 unwind label %BB3

BB1:                                              ; preds = %BB3
  %t2 = extractvalue { ptr, i32 } %t5, 0
  %t3 = getelementptr inbounds nuw i8, ptr %t2, i64 32
  %t4 = load atomic ptr, ptr %t3 unordered, align 8
  call void @monocc_throw(ptr %t4, i32 1) #3
  unreachable

BB2:                                              ; preds = %BB0
  ret i32 %t1

BB3:                                              ; preds = %BB0
  %t5 = landingpad { ptr, i32 }
          catch ptr @"type object"
  %t6 = extractvalue { ptr, i32 } %t5, 1
  %t7 = call i32 @llvm.eh.typeid.for.p0(ptr nonnull @"type object")
  %t8 = icmp eq i32 %t6, %t7
  br i1 %t8, label %BB1, label %BB4

BB4:                                              ; preds = %BB3
  unreachable
}

; Function Attrs: noreturn
declare void @monocc_throw(ptr, i32) #2

attributes #0 = { uwtable "probe-stack"="inline-asm" }
attributes #1 = { nofree nosync nounwind memory(none) }
attributes #2 = { noreturn }
attributes #3 = { nomerge }

!llvm.module.flags = !{!0, !1, !2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{i32 7, !"monocc.write-barriers", i32 1}
