#!/bin/sh
# Stands for every compiler that a makefile may name. It builds alike whatever the flags, so that
# counts compare, Valgrind can run the result, and one compiler's warnings cost nothing.
level=-O0
for word; do
    shift
    case $word in
    -s | -static | -pg | --coverage | -flto* | -fsanitize* | -march=* | -pedantic-errors) ;;
    -Q* | -fcolor-diagnostics | -ferror-limit=*) ;;
    -O*) [ -z "$KEEP_LEVEL" ] || level=$word ;;
    -Wl,* | -Wp,*) set -- "$@" "$word" ;;
    -W*) ;;
    -D?* | -I?*)
        # A student's page needs these to build a test.
        printf '%s\n' "$word" >>"$TMPDIR/.flags"
        set -- "$@" "$word"
        ;;
    *) set -- "$@" "$word" ;;
    esac
done
exec "$REAL_CC" "$@" "$level" -g -gdwarf-4 -fcommon -w
