#!/usr/bin/env atf-sh
# shellcheck shell=sh
# Sets as a user meets them: by name, by path, and in the examples.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

test_case names_and_paths
names_and_paths_body() {
	printf 'pctr-set 1\nevent r43\n' | tee branch >mine
	atf_check -o match:BR_ -o not-match:DATA_MEM "$PCTR" -n -T p6 -g branch
	atf_check -o match:DATA_MEM "$PCTR" -n -T p6 -g ./branch
	atf_check -o match:DATA_MEM "$PCTR" -n -T p6 -g mine
	atf_check -s exit:1 -e match:'brnach: no such set or file.* branch ' \
	    "$PCTR" -n -T p6 -g brnach
}

test_case built_in_text_is_a_file
built_in_text_is_a_file_body() {
	for file in "$TOP"/share/sets/*.set; do
		atf_check -o save:built-in "$PCTR" -n -T meteorlake \
		    -g "$(basename "$file" .set)"
		atf_check -o file:built-in "$PCTR" -n -T meteorlake -g "$file"
	done
}

test_case examples
examples_body() {
	cd "$TOP/share/examples" || atf_fail "no examples"
	atf_check -o match:'^group 7' "$PCTR" -n -T p6 -g p6-data.rabbit
	atf_check -s exit:1 -e match:'p6-data.rabbit:11: .* skylake table' \
	    "$PCTR" -n -T skylake -g p6-data.rabbit
	atf_check -o match:minor-faults "$PCTR" -n -T skylake -g faults.set
}

test_case manual_examples
manual_examples_body() {
	awk '/^\.Ed/ { file = "" }
	    file != "" { print > file }
	    /^\.Bd -literal/ { file = "example" ++n }' \
	    "$TOP/share/man/man5/pctr-set.5"
	for file in example1 example2 example3; do
		atf_check -o match:ctr0 "$PCTR" -n -T p6 -g "$file"
	done
}
