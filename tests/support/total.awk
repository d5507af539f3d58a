# Reads the logs of test programs, each ending in "exit status N". Shows in full each that failed, names what was
# skipped, and ends with the total. A program that reports no case counts as one, and exits with 77 to be skipped.

FNR == 1 {
    if (NR > 1)
        close_program()
    program = FILENAME
    sub(/^.*\/tests\//, "tests/", program)
    sub(/\.log$/, "", program)
}

{ lines[++line_count] = $0 }

# cmocka lists the failed and the skipped a second time, after the cases.
/\[ RUN      \] / { running = $NF }
running != "" && /\[       OK \] / { settle("passed") }
running != "" && /\[  SKIPPED \] / { settle("skipped") }
running != "" && /\[  (FAILED|ERROR )  \] [A-Za-z0-9_]+$/ { settle("failed") }

/exit status [0-9]+$/ { status = $NF }

function settle(outcome) {
    total[outcome]++
    settled++
    if (outcome == "failed")
        has_failed = 1
    if (outcome != "passed")
        named[outcome] = named[outcome] outcome ": " program (running == "" ? "" : " " running) "\n"
    running = ""
}

function close_program(    i) {
    if (status == 77 && !settled)
        settle("skipped")
    else if (running != "" || (status != 0 && !has_failed))
        settle("failed")
    else if (!settled)
        settle("passed")
    if (has_failed) {
        print "==== " program
        for (i = 1; i <= line_count; i++)
            print lines[i]
    }
    line_count = settled = has_failed = 0
    status = 1
}

END {
    close_program()
    printf "%s%s", named["skipped"], named["failed"]
    printf "%d passed, %d failed, %d skipped\n", total["passed"], total["failed"], total["skipped"]
    exit total["failed"] > 0
}
