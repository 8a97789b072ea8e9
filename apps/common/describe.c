#include "apps/common/describe.h"

#include "apps/common/console.h"
#include "base/memory.h"

#include <stdio.h>

static const Option help_option = {"help", NULL, "Shows the help.", 'h'};

// Its own, then --help, then NULL.
static const Option *option_at(const Command *command, size_t index)
{
    const size_t count = command_option_count(command);
    return index < count ? &command->options[index] : index == count ? &help_option : NULL;
}

static void print_escaped(const char *text, const char *special)
{
    for (; *text; text++)
        printf(strchr(special, *text) ? "\\%c" : "%c", *text);
}

// Lines stay lines, and none can be taken for a request.
static void print_roff(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++)
        if (*text == '\n')
            fputs("\n.br\n\\&", stdout);
        else
            printf(*text == '-' ? "\\%c" : *text == '\\' ? "%ce" : "%c", *text);
    putchar('\n');
}

static void print_roff_options(const Command *command)
{
    const Option *option;
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        fputs(".TP\n\\fB", stdout);
        if (option->letter)
            printf("\\-%c, ", option->letter);
        fputs("\\-\\-", stdout);
        print_escaped(option->name, "-");
        printf("\\fR%s\\fI%s\\fR\n", option->value ? " " : "", option->value ? option->value : "");
        print_roff(option->help);
    }
}

static void print_manual(const Program *program)
{
    printf(".TH %s %d \"\" \"Brickyard " BRICKYARD_VERSION "\"\n.SH NAME\n%s \\- %s\n.SH SYNOPSIS\n",
           program_name, program->section, program_name, program->summary);
    for (size_t i = 0; i < program->command_count; i++) {
        char *synopsis = command_synopsis(program->commands[i]);
        printf("%s\\fB%s\\fR %s%s[OPTIONS]\n", i ? ".br\n" : "", program_name, synopsis,
               *synopsis ? " " : "");
        free(synopsis);
    }
    puts(".SH DESCRIPTION");
    for (size_t i = 0; i < program->command_count; i++) {
        const Command *command = program->commands[i];
        char *synopsis = command_synopsis(command);
        if (program->command_count > 1)
            printf(".SS %s %s\n", program_name, synopsis);
        free(synopsis);
        print_roff(command->summary);
        if (command->details) {
            puts(".PP");
            print_roff(command->details);
        }
        print_roff_options(command);
    }
    puts(".SH EXIT STATUS\n0 for success, 1 for bad input or a failed check, 2 for a wrong call.\n"
         ".SH FILES\n.TP\n\\fI$XDG_DATA_HOME/brickyard\\fR, or \\fI~/.local/share/brickyard\\fR\n"
         "Worlds, keys and all else that it keeps.\n"
         ".SH SEE ALSO\nThe whole manual is in \\fIshare/doc\\fR, beside the folder of the program.");
}

static void print_bash_case(const Command *command)
{
    const Option *option;
    printf("    %s) words='", command->name ? command->name : "*");
    for (size_t i = 0; (option = option_at(command, i)); i++)
        printf("%s--%s", i ? " " : "", option->name);
    puts("' ;;");
}

// Where it offers nothing, the shell offers files.
static void print_bash(const Program *program)
{
    printf("_%s() {\n    local word=${COMP_WORDS[COMP_CWORD]} words commands='", program_name);
    for (size_t i = 0; i < program->command_count; i++)
        if (program->commands[i]->name)
            printf(" %s", program->commands[i]->name);
    puts("'\n    case ${COMP_WORDS[1]} in");
    for (int is_last = 0; is_last < 2; is_last++)
        for (size_t i = 0; i < program->command_count; i++)
            if ((program->commands[i]->name == NULL) == is_last)
                print_bash_case(program->commands[i]);
    printf("    esac\n"
           "    if [[ $word != -* ]]; then\n"
           "        words=\n"
           "        [ \"$COMP_CWORD\" != 1 ] || words=$commands\n"
           "    fi\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _%s %s\n",
           program_name, program_name);
}

static void print_zsh_arguments(const Command *command, const char *first)
{
    const Option *option;
    fputs("_arguments", stdout);
    for (size_t i = 0; (option = option_at(command, i)); i++) {
        printf(" \\\n    \"--%s[", option->name);
        print_escaped(option->help, "[]\"$`");
        printf("]%s\"", option->value ? ":value:_files" : "");
    }
    printf(" \\\n    %s'*:file:_files'", first);
}

static void print_zsh(const Program *program)
{
    printf("#compdef %s\nlocal -a commands\ncase $words[2] in\n", program_name);
    for (size_t i = 0; i < program->command_count; i++) {
        if (!program->commands[i]->name)
            continue;
        printf("%s) ", program->commands[i]->name);
        print_zsh_arguments(program->commands[i], "");
        puts("\n    return ;;");
    }
    puts("esac");
    for (size_t i = 0; i < program->command_count; i++) {
        if (!program->commands[i]->name)
            continue;
        printf("commands+=(\"%s:", program->commands[i]->name);
        print_escaped(program->commands[i]->summary, "\"$`");
        puts("\")");
    }
    puts("(( CURRENT != 2 )) || _describe command commands");
    for (size_t i = 0; i < program->command_count; i++)
        if (!program->commands[i]->name)
            print_zsh_arguments(program->commands[i], "");
    putchar('\n');
}

static void print_fish_help(const char *help)
{
    fputs(" -d '", stdout);
    print_escaped(help, "'\\");
    puts("'");
}

static void print_fish(const Program *program)
{
    for (size_t i = 0; i < program->command_count; i++) {
        const Command *command = program->commands[i];
        const Option *option;
        if (command->name) {
            printf("complete -c %s -n __fish_use_subcommand -a %s", program_name, command->name);
            print_fish_help(command->summary);
        }
        for (size_t at = 0; (option = option_at(command, at)); at++) {
            printf("complete -c %s", program_name);
            if (command->name)
                printf(" -n '__fish_seen_subcommand_from %s'", command->name);
            else if (program->command_count > 1)
                fputs(" -n __fish_use_subcommand", stdout);
            printf(" -l %s%s", option->name, option->value ? " -r" : "");
            print_fish_help(option->help);
        }
    }
}

bool program_describe(const Program *program, int word_count, char **words, int *status)
{
    static const struct {
        const char *name;
        void (*print)(const Program *program);
    } forms[] = {{"man", print_manual}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    if (word_count < 2 || strcmp(words[1], "--describe") != 0)
        return false;
    for (size_t i = 0; word_count == 3 && i < COUNT_OF(forms); i++) {
        if (strcmp(words[2], forms[i].name) == 0) {
            forms[i].print(program);
            *status = fflush(stdout) == 0 ? STATUS_OK : STATUS_FAILED;
            return true;
        }
    }
    console_say("--describe takes man, bash, zsh or fish");
    *status = STATUS_WRONG_CALL;
    return true;
}
