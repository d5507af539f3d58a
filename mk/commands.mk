# Each generator/cli/NAME_command.c defines NAME_command.
COMMANDS := $(patsubst generator/cli/%_command.c,%,$(sort $(wildcard generator/cli/*_command.c)))

$(BUILD)/generator/cli/main.o: $(BUILD)/commands.inc
$(BUILD)/commands.inc: generator/cli
	@mkdir -p $(@D)
	echo $(foreach name,$(COMMANDS),'COMMAND($(name))') > $@
