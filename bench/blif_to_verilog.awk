# Turns a flat BLIF netlist into the Verilog module `top`, for bench/verilator. Its first line has the C flags.
#
# A tick is either edge of `clock`, at which the inputs are taken in too. So Verilator runs the logic once a tick,
# where a plain clock would make it do so twice. The first edge leaves the latches as they begin.
function net(name) {
    if (!(name in numbers))
        numbers[name] = ++count
    return "n" numbers[name]
}

function end_cover() {
    if (output != "")
        body[++lines] = "assign " output " = " (value == "0" ? "~" : "") "(" (sum == "" ? "1'b0" : sum) ");"
    output = sum = value = ""
}

{ sub(/\r$/, ""); sub(/#.*/, "") }
sub(/\\$/, "") { held = held " " $0; next }
{ $0 = held " " $0; held = "" }
/^ *\./ { end_cover() }
$1 == ".inputs" { for (i = 2; i <= NF; i++) body[++lines] = "assign " net($i) " = taken[" inputs++ "];" }
$1 == ".outputs" { for (i = 2; i <= NF; i++) body[++lines] = "assign out[" outputs++ "] = " net($i) ";" }
$1 == ".latch" {
    body[++lines] = "reg r" ++latches " = " (NF % 2 == 0 && $NF == 1) "; assign " net($3) " = r" latches ";"
    steps[latches] = "r" latches " <= " net($2) ";"
}
$1 == ".names" {
    for (i = 2; i < NF; i++)
        operands[i - 1] = net($i)
    output = net($NF)
}
NF && $1 !~ /^\./ {
    product = "1'b1"
    for (i = 1; NF > 1 && i <= length($1); i++)
        if (substr($1, i, 1) != "-")
            product = product " & " (substr($1, i, 1) == "0" ? "~" : "") operands[i]
    sum = sum (sum == "" ? "" : " | ") "(" product ")"
    value = $NF
}

END {
    end_cover()
    print "// -DINPUTS=" inputs " -DOUTPUTS=" outputs
    print "module top(input clock, input [" inputs - 1 ":0] in, output [" outputs - 1 ":0] out);"
    print "reg has_begun = 0; reg [" inputs - 1 ":0] taken;"
    for (i = 1; i <= count; i++)
        print "wire n" i ";"
    for (i = 1; i <= lines; i++)
        print body[i]
    print "always @(posedge clock or negedge clock) begin taken <= in; has_begun <= 1; if (has_begun) begin"
    for (i = 1; i <= latches; i++)
        print steps[i]
    print "end end endmodule"
}
