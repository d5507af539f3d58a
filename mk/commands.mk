# Only `tenon ask` loads libcurl. With an empty LIBCURL_SONAME, as for a static libcurl, the command links it instead.
LIBCURL_SONAME := $(shell objdump -p "$$($(PKG_CONFIG) --variable=libdir libcurl 2>/dev/null)/libcurl.so" 2>/dev/null | \
                    sed -n 's/^ *SONAME *//p')
ifneq ($(LIBCURL_SONAME),)
$(TENON): $(BUILD)/generator/cli/load_libcurl.o
$(TENON): private PACKAGE_LIBS := $(filter-out -lcurl,$(PACKAGE_LIBS))
$(BUILD)/generator/cli/load_libcurl.o: INCLUDES += -Iruntime/client -DLIBCURL_SONAME='"$(LIBCURL_SONAME)"'
endif

# A parser that the command compiles and loads finds the whole core in it.
$(TENON): $(call objects,$(CORE_SOURCES)) generator/driver/plugin.exports
$(TENON): private PACKAGE_LIBS += $(if $(APPLE),-rdynamic,-Xlinker --dynamic-list=generator/driver/plugin.exports)
