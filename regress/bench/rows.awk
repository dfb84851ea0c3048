# SPDX-License-Identifier: ISC
# The rows of one race.  Each line has an entrant's name, target and units,
# then its wall time, CPU time and memory; with 0 units, it is the baseline of
# the line before.  The first is pctr.  A target of "floor" marks what no
# program can beat; so does the name "minimal".

function text(v) {
	if (what == "memory")
		return sprintf("%.1f MB", v * 1024 / 1e6)
	return v < 1000 ? sprintf("%.1f us", v) : sprintf("%.2f ms", v / 1000)
}

function verdict(i,    least) {
	if (target[i] !~ /^[0-9]/)
		return ""
	if (value[1] <= target[i] * value[i])
		return "yes"
	if (floor && floor != i && value[i] > 0)
		least = value[floor] / value[i]
	if (least > target[i] + 0)
		return sprintf("NO: floor %.2f", least)
	return "NO"
}

{
	figure = what == "wall" ? $4 : what == "cpu" ? $5 : $6
	if ($3 == 0) {
		value[n] -= figure / units
		next
	}
	name[++n] = $1
	target[n] = $2
	value[n] = figure / (units = $3)
	if ($1 == "minimal" || $2 == "floor")
		floor = n
}

END {
	print title
	for (i = 2; i <= n; i++) {
		row = sprintf("  %-17s %10s %11s %7.2f %7s  %s", name[i],
		    text(value[i]), text(value[1]),
		    value[i] > 0 ? value[1] / value[i] : 0,
		    target[i] ~ /^[0-9]/ ? sprintf("%.2f", target[i]) : "",
		    verdict(i))
		sub(/ +$/, "", row)
		print row
	}
}
