# fish completion for retracelint

function __retracelint_rules
    retracelint rules --color never 2>/dev/null | string replace -r '^(\S+) +(\S+).*' '$1\t$2'
end

set -l first -c retracelint -f -n __fish_use_subcommand
set -l check -c retracelint -n '__fish_seen_subcommand_from check'
set -l shared -c retracelint -n '__fish_seen_subcommand_from check explain records triage'
set -l rule_list -x -a '(__fish_complete_list , __retracelint_rules)'

complete $first -a check -d 'Find retracing in Python files and notebooks'
complete $first -a explain -d 'Explain a rule or an error record'
complete $first -a records -d 'List the error records'
complete $first -a rules -d 'List the rules'
complete $first -a server -d 'Speak the Language Server Protocol'
complete $first -a triage -d 'Find the code behind the warnings in a log'
complete $first -s V -l version -d 'Print the version'
complete -c retracelint -s h -l help -d 'Print the help'

complete $check -l select $rule_list -d 'Run only these rules'
complete $check -l extend-select $rule_list -d 'Run these rules as well'
complete $check -l ignore $rule_list -d 'Do not run these rules'
complete $check -l strict -d 'Also report hazards that no caller shows, and RT106'
complete $check -l exclude -r -d 'Also leave out these files and folders'
complete $check -l force-exclude -d 'Leave out excluded paths even when named'
complete $check -l staged -d 'Check the Python files staged in git'
complete $check -l batched -d 'Do not repeat what an earlier batch of paths printed'
complete $check -l stdin-filename -r -d 'The file that standard input stands for'
complete $check -l fix -d 'Apply the fixes that cannot change results'
complete $check -l unsafe-fixes -d 'Apply the other fixes too'
complete $check -l diff -d 'Print the fixes as a diff'
complete $check -l baseline -r -d 'Leave out the findings that this file holds'
complete $check -l write-baseline -r -d 'Accept the findings into this file'
complete $check -l report-unused-suppressions -d 'Report comments that silence nothing'
complete $check -l output-format -x -a 'full concise json json-lines sarif github gitlab junit' -d 'How to print'
complete $check -s o -l output-file -r -d 'Write the report to this file'
complete $check -l statistics -d 'Count the findings of each rule'
complete $check -s q -l quiet -d 'Print no summary and no progress'
complete $check -s e -l exit-zero -d 'Exit with 0 even when there are findings'

complete $shared -l records -x -a '(__fish_complete_directories)' -d 'Also use the error records in this folder'
complete $shared -l config -r -d 'Use this settings file'
complete $shared -l isolated -d 'Use no settings file'
complete -c retracelint -n '__fish_seen_subcommand_from check explain records rules triage' \
    -l color -x -a 'auto always never' -d 'When to use colour'
complete -c retracelint -n '__fish_seen_subcommand_from check triage' -l threads -x -d 'How many threads to use'
complete -c retracelint -n '__fish_seen_subcommand_from records rules triage' \
    -l output-format -x -a 'full json' -d 'How to print'
complete -c retracelint -n '__fish_seen_subcommand_from explain' -f -a '(__retracelint_rules)'
complete -c retracelint -n '__fish_seen_subcommand_from explain' -l lang -x -a 'en zh' -d 'The language'
