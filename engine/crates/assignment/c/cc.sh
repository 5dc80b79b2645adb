#!/bin/sh
# Stands for every compiler that a makefile may name. It builds alike whatever the flags, so that
# counts compare, Valgrind can run the result, and one compiler's warnings cost nothing.
for word; do
    shift
    case $word in
    -s | -static | -pg | --coverage | -flto* | -fsanitize* | -march=* | -O* | -Werror* | -pedantic-errors) ;;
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
exec "$REAL_CC" "$@" -O0 -g -gdwarf-4 -fcommon -w
