define void @windows(ptr %signal, ptr %output, i64 %rounds, i64 %terms) {
entry:
  %0 = add i64 %terms, -1
  %1 = shl i64 %terms, 2
  %2 = add i64 %1, -4
  br label %round

round:                                            ; preds = %summed, %entry
  %.021 = phi float [ undef, %entry ], [ %.122, %summed ]
  %.019 = phi float [ undef, %entry ], [ %.120, %summed ]
  %.017 = phi float [ undef, %entry ], [ %.118, %summed ]
  %.0 = phi i32 [ 0, %entry ], [ %.1, %summed ]
  %i = phi i64 [ 0, %entry ], [ %nextI, %summed ]
  %3 = shl i64 %i, 2
  %4 = add i64 %2, %3
  %scevgep1 = getelementptr i8, ptr %signal, i64 %4
  %scevgep = getelementptr i8, ptr %signal, i64 %3
  %window = getelementptr float, ptr %signal, i64 %i
  %5 = ptrtoint ptr %scevgep to i64
  %6 = ptrtoint ptr %scevgep1 to i64
  %7 = call i64 @llvm.umax.i64(i64 %5, i64 %6)
  %8 = icmp ne i32 %.0, 0
  br i1 %8, label %pick_up, label %look_ahead

look_ahead:                                       ; preds = %round
  %9 = icmp uge i64 %0, 31
  br i1 %9, label %look_ahead2, label %alone

look_ahead2:                                      ; preds = %look_ahead
  %10 = getelementptr float, ptr %output, i64 %i
  %11 = add i64 %i, 1
  %12 = icmp ne i64 %11, %rounds
  br i1 %12, label %look_ahead3, label %alone, !prof !0

look_ahead3:                                      ; preds = %look_ahead2
  %13 = freeze ptr %10
  %14 = ptrtoint ptr %13 to i64
  %15 = add i64 %14, 4
  %16 = shl i64 %11, 2
  %17 = add i64 %2, %16
  %18 = getelementptr i8, ptr %signal, i64 %17
  %19 = getelementptr i8, ptr %signal, i64 %16
  %20 = getelementptr float, ptr %signal, i64 %11
  %21 = ptrtoint ptr %19 to i64
  %22 = ptrtoint ptr %18 to i64
  %23 = call i64 @llvm.umin.i64(i64 %21, i64 %22)
  %24 = call i64 @llvm.umax.i64(i64 %21, i64 %22)
  %25 = add i64 %24, 4
  %26 = icmp ule i64 %15, %23
  %27 = icmp ule i64 %25, %14
  %28 = or i1 %26, %27
  br i1 %28, label %look_ahead4, label %alone, !prof !0

look_ahead4:                                      ; preds = %look_ahead3
  %29 = getelementptr float, ptr %output, i64 %11
  %30 = add i64 %11, 1
  %31 = icmp ne i64 %30, %rounds
  br i1 %31, label %look_ahead5, label %alone, !prof !0

look_ahead5:                                      ; preds = %look_ahead4
  %32 = freeze ptr %29
  %33 = ptrtoint ptr %32 to i64
  %34 = add i64 %33, 4
  %35 = shl i64 %30, 2
  %36 = add i64 %2, %35
  %37 = getelementptr i8, ptr %signal, i64 %36
  %38 = getelementptr i8, ptr %signal, i64 %35
  %39 = getelementptr float, ptr %signal, i64 %30
  %40 = ptrtoint ptr %38 to i64
  %41 = ptrtoint ptr %37 to i64
  %42 = call i64 @llvm.umin.i64(i64 %40, i64 %41)
  %43 = call i64 @llvm.umax.i64(i64 %40, i64 %41)
  %44 = add i64 %43, 4
  %45 = icmp ule i64 %15, %42
  %46 = icmp ule i64 %44, %14
  %47 = or i1 %45, %46
  br i1 %47, label %look_ahead6, label %alone, !prof !0

look_ahead6:                                      ; preds = %look_ahead5
  %48 = icmp ule i64 %34, %42
  %49 = icmp ule i64 %44, %33
  %50 = or i1 %48, %49
  br i1 %50, label %look_ahead7, label %alone, !prof !0

look_ahead7:                                      ; preds = %look_ahead6
  %51 = getelementptr float, ptr %output, i64 %30
  %52 = add i64 %30, 1
  %53 = icmp ne i64 %52, %rounds
  br i1 %53, label %look_ahead8, label %alone, !prof !0

look_ahead8:                                      ; preds = %look_ahead7
  %54 = freeze ptr %51
  %55 = ptrtoint ptr %54 to i64
  %56 = add i64 %55, 4
  %57 = shl i64 %52, 2
  %58 = add i64 %2, %57
  %59 = getelementptr i8, ptr %signal, i64 %58
  %60 = getelementptr i8, ptr %signal, i64 %57
  %61 = getelementptr float, ptr %signal, i64 %52
  %62 = ptrtoint ptr %60 to i64
  %63 = ptrtoint ptr %59 to i64
  %64 = call i64 @llvm.umin.i64(i64 %62, i64 %63)
  %65 = call i64 @llvm.umax.i64(i64 %62, i64 %63)
  %66 = add i64 %65, 4
  %67 = icmp ule i64 %15, %64
  %68 = icmp ule i64 %66, %14
  %69 = or i1 %67, %68
  br i1 %69, label %look_ahead9, label %alone, !prof !0

look_ahead9:                                      ; preds = %look_ahead8
  %70 = icmp ule i64 %34, %64
  %71 = icmp ule i64 %66, %33
  %72 = or i1 %70, %71
  br i1 %72, label %look_ahead10, label %alone, !prof !0

look_ahead10:                                     ; preds = %look_ahead9
  %73 = icmp ule i64 %56, %64
  %74 = icmp ule i64 %66, %55
  %75 = or i1 %73, %74
  br i1 %75, label %look_ahead11, label %alone, !prof !0

look_ahead11:                                     ; preds = %look_ahead10
  br i1 true, label %look_ahead12, label %alone, !prof !0

look_ahead12:                                     ; preds = %look_ahead11
  br i1 true, label %look_ahead13, label %alone, !prof !0

look_ahead13:                                     ; preds = %look_ahead12
  br i1 true, label %look_ahead14, label %alone, !prof !0

look_ahead14:                                     ; preds = %look_ahead13
  br label %jammed

jammed:                                           ; preds = %jammed, %look_ahead14
  %76 = phi i64 [ 0, %look_ahead14 ], [ %84, %jammed ]
  %77 = phi float [ 0.000000e+00, %look_ahead14 ], [ %83, %jammed ]
  %78 = phi float [ 0.000000e+00, %look_ahead14 ], [ %88, %jammed ]
  %79 = phi float [ 0.000000e+00, %look_ahead14 ], [ %91, %jammed ]
  %80 = phi float [ 0.000000e+00, %look_ahead14 ], [ %94, %jammed ]
  %81 = getelementptr float, ptr %window, i64 %76
  %82 = load float, ptr %81, align 4
  %83 = fadd float %77, %82
  %84 = add i64 %76, 1
  %85 = icmp ne i64 %84, %terms
  %86 = getelementptr float, ptr %20, i64 %76
  %87 = load float, ptr %86, align 4
  %88 = fadd float %78, %87
  %89 = getelementptr float, ptr %39, i64 %76
  %90 = load float, ptr %89, align 4
  %91 = fadd float %79, %90
  %92 = getelementptr float, ptr %61, i64 %76
  %93 = load float, ptr %92, align 4
  %94 = fadd float %80, %93
  br i1 %85, label %jammed, label %jammed_end

jammed_end:                                       ; preds = %jammed
  br label %summed

pick_up:                                          ; preds = %round
  %95 = sub nuw i32 %.0, 1
  br label %summed

alone:                                            ; preds = %look_ahead13, %look_ahead12, %look_ahead11, %look_ahead10, %look_ahead9, %look_ahead8, %look_ahead7, %look_ahead6, %look_ahead5, %look_ahead4, %look_ahead3, %look_ahead2, %look_ahead
  br label %term

term:                                             ; preds = %term, %alone
  %j = phi i64 [ 0, %alone ], [ %nextJ, %term ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %newSum, %term ]
  %address = getelementptr float, ptr %window, i64 %j
  %value = load float, ptr %address, align 4
  %newSum = fadd float %sum, %value
  %nextJ = add i64 %j, 1
  %moreTerms = icmp ne i64 %nextJ, %terms
  br i1 %moreTerms, label %term, label %summed.loopexit

summed.loopexit:                                  ; preds = %term
  br label %summed

summed:                                           ; preds = %summed.loopexit, %pick_up, %jammed_end
  %.122 = phi float [ %.021, %pick_up ], [ %94, %jammed_end ], [ %.021, %summed.loopexit ]
  %.120 = phi float [ %.021, %pick_up ], [ %91, %jammed_end ], [ %.019, %summed.loopexit ]
  %.118 = phi float [ %.019, %pick_up ], [ %88, %jammed_end ], [ %.017, %summed.loopexit ]
  %.1 = phi i32 [ %95, %pick_up ], [ 3, %jammed_end ], [ 0, %summed.loopexit ]
  %newSum.lcssa = phi float [ %.017, %pick_up ], [ %83, %jammed_end ], [ %newSum, %summed.loopexit ]
  %place = getelementptr float, ptr %output, i64 %i
  store float %newSum.lcssa, ptr %place, align 4
  %nextI = add i64 %i, 1
  %moreRounds = icmp ne i64 %nextI, %rounds
  br i1 %moreRounds, label %round, label %done

done:                                             ; preds = %summed
  ret void
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #0

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #0

attributes #0 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!0 = !{!"branch_weights", i32 1048575, i32 1}
