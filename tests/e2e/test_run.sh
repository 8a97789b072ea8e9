#!/usr/bin/env bash
# `brickyard run`, and netlists through `convert`.
# shellcheck source=tests/e2e/common.sh
source "$(dirname "$0")/common.sh"

state_hash() {
    "$brickyard" run --json "$@" | grep -E '"state_hash": "[0-9a-f]{16}"'
}

cat >toggle.blif <<'END'
.model toggle
.inputs flip
.outputs on
.names flip on next
10 1
01 1
.latch next on 0
.end
END
printf '1\n0\n1\n1\n' >flips

echo "Inputs drive the pins, and the last line stays."
run 0 "$brickyard" convert toggle.blif toggle.brz
run 0 "$brickyard" run toggle.brz --inputs flips --ticks 6 --trace toggle.vcd
[ "$(xargs <<<"$out")" = '0 1 1 0 1 0' ] || fail "the outputs are $out"
# shellcheck disable=SC2016 # VCD's keywords
holds "$(tr '\n' ' ' <toggle.vcd)" '$var wire 1 % flip $end' '$var wire 1 & on $end' '#0 1% 0& #1 0% 1& #2 1% #3 0& #4 1& #5 0& #6'
run 0 "$brickyard" run toggle.blif --inputs flips --json
holds "$(tr -d ' \n' <<<"$out")" '"ticks":4' '"outputs":["0","1","1","0"]'

echo "A saved run goes on as if it had not stopped, and what was built is the same."
for format in brz brdb; do
    run 0 "$brickyard" run toggle.brz --inputs flips --ticks 7 --save "part.$format"
    [ "$(state_hash "part.$format" --ticks 4)" = "$(state_hash toggle.brz --inputs flips --ticks 11)" ] || fail "7 + 4 is not 11"
    [ "$(state_hash "part.$format" --ticks 4)" != "$(state_hash "part.$format" --ticks 5)" ] || fail "the hash ignores state"
    [ "$(content_hash "part.$format")" = "$(content_hash toggle.brz)" ] || fail "running changed the content"
done

echo "What is wrong is named."
printf '1\n\n10\n' >wide
printf '.inputs a\n.outputs y\n.names a y\n11 1\n' >broken.blif
refused 1 'wide: line 3: it has 2 values' "$brickyard" run toggle.brz --inputs wide --trace never.vcd --save never.brz
refused 1 'broken.blif: line 4' "$brickyard" convert broken.blif never.brz
refused 1 'missing: cannot open' "$brickyard" run toggle.brz --inputs missing
refused 1 'nowhere/out.vcd' "$brickyard" run toggle.brz --trace nowhere/out.vcd
refused 2 'ticks' "$brickyard" run toggle.brz --ticks -1
refused 2 'would be overwritten' "$brickyard" run toggle.brz --inputs flips --trace flips
refused 2 'must end in' "$brickyard" run toggle.brz --save out.txt
refused 2 'must end in' "$brickyard" convert toggle.brz out.blif

if command -v yosys >/dev/null; then
    echo "The manual's Verilog goes through Yosys as it says."
    # shellcheck disable=SC2016 # Markdown's fences
    sed -n '/^```verilog/,/^```$/{/^```/d;p}' "$root/docs/wires.md" >counter.v
    printf '%s\n' 001 001 001 000 001 011 001 >counts
    for steps in 'synth -flatten -top counter' 'synth -top counter; dffunmap; abc -lut 4' 'synth -flatten; abc -g simple; opt_clean -purge'; do
        run 0 yosys -q -p "read_verilog counter.v; $steps; write_blif counter.blif"
        run 0 "$brickyard" convert counter.blif counter.brz
        run 0 "$brickyard" run counter.brz --inputs counts
        [ "$(xargs <<<"$out")" = '0000 1000 0100 1100 1100 0010 0000' ] || fail "after '$steps' it counts $out"
    done
fi

need_corpus
echo "The public circuits give their outputs."
for name in ctrl adder multiplier div b01 b14 b17; do
    run 0 "$brickyard" convert "$corpus/../circuits/$name.blif" "$name.brz"
    "$brickyard" run "$name.brz" --inputs "$corpus/../circuits/$name.in" | cmp - "$corpus/../circuits/$name.out"
done
run 0 "$brickyard" info --json "$corpus/prefab-cpu-rom.brz"
holds "$out" '"inert_components": {}'

echo "Real machines run alike on one thread and two, and running leaves their content as it was built."
for file in prefab-car.brz prefab-elevator.brz world-parkour.brdb; do
    run 0 "$brickyard" run "$corpus/$file" --ticks 0 --save start.brz
    run 0 "$brickyard" run start.brz --ticks 100 --save part.brz
    [ "$(state_hash part.brz --ticks 150)" = "$(state_hash part.brz --ticks 150 --threads 2)" ] || fail "$file: threads change the result"
    [ "$(state_hash part.brz --ticks 0)" = "$(state_hash start.brz --ticks 100)" ] || fail "$file: a save lost some state"
    [ "$(content_hash part.brz)" = "$(content_hash start.brz)" ] || fail "running changed the content of $file"
done
