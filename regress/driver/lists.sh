# shellcheck shell=sh disable=SC2034
# What t_host.sh and t_guest.sh both run.

PERSONALITIES="p5 p6 p4 p4ht core core2 haswellht skylake sapphirerapids
    alderlake clearwaterforest k7 k8 amd10h amd15h amdzen3 amdzen4 amdzen5"

# These hold for every personality, and are quick.
COMMON="describe exact wide independent some_cpus replace faults faked firmware
    refusals too_small rights"

# each_personality name: a case name_P for each, which runs "name P".
each_personality() {
	for personality in $PERSONALITIES; do
		test_case "$1_$personality"
		eval "$1_${personality}_body() { $1 $personality; }"
	done
}
