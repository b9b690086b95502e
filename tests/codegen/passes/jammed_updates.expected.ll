define void @column_sums(ptr %sums, ptr %table, i64 %rounds) {
entry:
  %scevgep2 = getelementptr i8, ptr %sums, i64 396
  br label %round

round:                                            ; preds = %round.backedge, %entry
  %k = phi i64 [ 0, %entry ], [ %k.be, %round.backedge ]
  %0 = mul i64 %k, 400
  %1 = add i64 %0, 396
  %scevgep1 = getelementptr i8, ptr %table, i64 %1
  %scevgep = getelementptr i8, ptr %table, i64 %0
  %other = getelementptr [100 x float], ptr %table, i64 %k
  %2 = ptrtoint ptr %scevgep to i64
  %3 = ptrtoint ptr %scevgep1 to i64
  %4 = call i64 @llvm.umin.i64(i64 %2, i64 %3)
  %5 = call i64 @llvm.umax.i64(i64 %2, i64 %3)
  %6 = add i64 %5, 4
  %7 = ptrtoint ptr %sums to i64
  %8 = ptrtoint ptr %scevgep2 to i64
  %9 = call i64 @llvm.umin.i64(i64 %7, i64 %8)
  %10 = call i64 @llvm.umax.i64(i64 %7, i64 %8)
  %11 = add i64 %10, 4
  br label %look_ahead

look_ahead:                                       ; preds = %round
  br i1 true, label %look_ahead3, label %alone

look_ahead3:                                      ; preds = %look_ahead
  %12 = icmp ule i64 %11, %4
  %13 = icmp ule i64 %6, %9
  %14 = or i1 %12, %13
  br i1 %14, label %look_ahead4, label %alone, !prof !0

look_ahead4:                                      ; preds = %look_ahead3
  %15 = add i64 %k, 1
  %16 = icmp ne i64 %15, %rounds
  br i1 %16, label %look_ahead5, label %alone, !prof !0

look_ahead5:                                      ; preds = %look_ahead4
  %17 = mul i64 %15, 400
  %18 = add i64 %17, 396
  %19 = getelementptr i8, ptr %table, i64 %18
  %20 = getelementptr i8, ptr %table, i64 %17
  %21 = getelementptr [100 x float], ptr %table, i64 %15
  %22 = ptrtoint ptr %20 to i64
  %23 = ptrtoint ptr %19 to i64
  %24 = call i64 @llvm.umin.i64(i64 %22, i64 %23)
  %25 = call i64 @llvm.umax.i64(i64 %22, i64 %23)
  %26 = add i64 %25, 4
  br i1 true, label %look_ahead6, label %alone, !prof !0

look_ahead6:                                      ; preds = %look_ahead5
  %27 = icmp ule i64 %11, %24
  %28 = icmp ule i64 %26, %9
  %29 = or i1 %27, %28
  br i1 %29, label %look_ahead7, label %alone, !prof !0

look_ahead7:                                      ; preds = %look_ahead6
  %30 = add i64 %15, 1
  %31 = icmp ne i64 %30, %rounds
  br i1 %31, label %look_ahead8, label %alone, !prof !0

look_ahead8:                                      ; preds = %look_ahead7
  %32 = mul i64 %30, 400
  %33 = add i64 %32, 396
  %34 = getelementptr i8, ptr %table, i64 %33
  %35 = getelementptr i8, ptr %table, i64 %32
  %36 = getelementptr [100 x float], ptr %table, i64 %30
  %37 = ptrtoint ptr %35 to i64
  %38 = ptrtoint ptr %34 to i64
  %39 = call i64 @llvm.umin.i64(i64 %37, i64 %38)
  %40 = call i64 @llvm.umax.i64(i64 %37, i64 %38)
  %41 = add i64 %40, 4
  br i1 true, label %look_ahead9, label %alone, !prof !0

look_ahead9:                                      ; preds = %look_ahead8
  %42 = icmp ule i64 %11, %39
  %43 = icmp ule i64 %41, %9
  %44 = or i1 %42, %43
  br i1 %44, label %look_ahead10, label %alone, !prof !0

look_ahead10:                                     ; preds = %look_ahead9
  %45 = add i64 %30, 1
  %46 = icmp ne i64 %45, %rounds
  br i1 %46, label %look_ahead11, label %alone, !prof !0

look_ahead11:                                     ; preds = %look_ahead10
  %47 = mul i64 %45, 400
  %48 = add i64 %47, 396
  %49 = getelementptr i8, ptr %table, i64 %48
  %50 = getelementptr i8, ptr %table, i64 %47
  %51 = getelementptr [100 x float], ptr %table, i64 %45
  %52 = ptrtoint ptr %50 to i64
  %53 = ptrtoint ptr %49 to i64
  %54 = call i64 @llvm.umin.i64(i64 %52, i64 %53)
  %55 = call i64 @llvm.umax.i64(i64 %52, i64 %53)
  %56 = add i64 %55, 4
  br i1 true, label %look_ahead12, label %alone, !prof !0

look_ahead12:                                     ; preds = %look_ahead11
  %57 = icmp ule i64 %11, %54
  %58 = icmp ule i64 %56, %9
  %59 = or i1 %57, %58
  br i1 %59, label %look_ahead13, label %alone, !prof !0

look_ahead13:                                     ; preds = %look_ahead12
  %60 = add i64 %45, 1
  %61 = icmp ne i64 %60, %rounds
  br i1 %61, label %look_ahead14, label %alone, !prof !0

look_ahead14:                                     ; preds = %look_ahead13
  br i1 true, label %look_ahead15, label %alone, !prof !0

look_ahead15:                                     ; preds = %look_ahead14
  br i1 true, label %look_ahead16, label %alone, !prof !0

look_ahead16:                                     ; preds = %look_ahead15
  br i1 true, label %look_ahead17, label %alone, !prof !0

look_ahead17:                                     ; preds = %look_ahead16
  br label %jammed

jammed:                                           ; preds = %jammed, %look_ahead17
  %62 = phi i64 [ 0, %look_ahead17 ], [ %68, %jammed ]
  %63 = getelementptr float, ptr %other, i64 %62
  %64 = load float, ptr %63, align 4
  %65 = getelementptr float, ptr %sums, i64 %62
  %66 = load float, ptr %65, align 4
  %67 = fadd float %66, %64
  %68 = add nuw nsw i64 %62, 1
  %69 = icmp ne i64 %68, 100
  %70 = getelementptr float, ptr %21, i64 %62
  %71 = load float, ptr %70, align 4
  %72 = fadd float %67, %71
  %73 = getelementptr float, ptr %36, i64 %62
  %74 = load float, ptr %73, align 4
  %75 = fadd float %72, %74
  %76 = getelementptr float, ptr %51, i64 %62
  %77 = load float, ptr %76, align 4
  %78 = fadd float %75, %77
  store float %78, ptr %65, align 4
  br i1 %69, label %jammed, label %jammed_end

jammed_end:                                       ; preds = %jammed
  br label %round.backedge

alone:                                            ; preds = %look_ahead16, %look_ahead15, %look_ahead14, %look_ahead13, %look_ahead12, %look_ahead11, %look_ahead10, %look_ahead9, %look_ahead8, %look_ahead7, %look_ahead6, %look_ahead5, %look_ahead4, %look_ahead3, %look_ahead
  br label %element

element:                                          ; preds = %element, %alone
  %j = phi i64 [ 0, %alone ], [ %nextJ, %element ]
  %source = getelementptr float, ptr %other, i64 %j
  %term = load float, ptr %source, align 4
  %place = getelementptr float, ptr %sums, i64 %j
  %sum = load float, ptr %place, align 4
  %newSum = fadd float %sum, %term
  store float %newSum, ptr %place, align 4
  %nextJ = add nuw nsw i64 %j, 1
  %moreElements = icmp ne i64 %nextJ, 100
  br i1 %moreElements, label %element, label %added

added:                                            ; preds = %element
  %nextK = add i64 %k, 1
  %moreRounds = icmp ne i64 %nextK, %rounds
  br i1 %moreRounds, label %round.backedge, label %done

round.backedge:                                   ; preds = %added, %jammed_end
  %k.be = phi i64 [ %nextK, %added ], [ %60, %jammed_end ]
  br label %round

done:                                             ; preds = %added
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1048575, i32 1}
