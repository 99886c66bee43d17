# Builds the npm tarball and the example. `make js` runs it from the top of the checkout.
OUT := build/js
WORK := build/wasm
VERSION := $(shell sed -n 's/.*"version": "\(.*\)".*/\1/p' src/js/package.json)
TABLE := $(addprefix src/canfield/_web/page/,base.css board.css icon.svg \
	$(addsuffix .js,board cards courts dom hand keyboard layout pointer status words))

$(OUT)/canfield-$(VERSION).tgz: $(WORK)/canfield.wasm $(shell find src/js -type f) $(TABLE)
	rm -rf $(OUT) $(WORK)/package
	mkdir -p $(OUT)/example/table $(WORK)/package
	cp -R src/js/*.js src/js/types src/js/package.json src/js/README.md LICENSE $< $(WORK)/package
	cp src/js/example/* $(OUT)/example
	cp -R $(WORK)/package $(OUT)/example/canfield
	cp $(TABLE) $(OUT)/example/table
	tar -czf $@ -C $(WORK) package

SOURCES := $(filter-out src/cpp/python/% src/cpp/proof/%,$(sort $(shell find src/cpp -name '*.cpp')))
OBJECTS := $(SOURCES:src/cpp/%.cpp=$(WORK)/%.o)
FEATURES := bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int \
	reference-types sign-ext

# It stands alone, so there is no loader of Emscripten's for a bundler to trip over. We call wasm-opt
# ourselves, as the one that conda-forge has doesn't know the options that em++ would give it.
$(WORK)/canfield.wasm: $(OBJECTS)
	em++ -O1 -fwasm-exceptions --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB \
		-sEXPORTED_FUNCTIONS=_malloc -Wl,--strip-all $^ -o $(WORK)/linked.wasm
	"$$(em-config BINARYEN_ROOT)/bin/wasm-opt" -O2 $(FEATURES:%=--enable-%) $(WORK)/linked.wasm -o $@

# Clang flattens a function only one call deep. Inlining more everywhere would add a fifth to the size.
OPTIMISE := -O2
BUSY := search/variants/usual search/variants/endless_passes literal/tidy
$(BUSY:%=$(WORK)/%.o): OPTIMISE += -mllvm -inline-threshold=2000

$(WORK)/%.o: src/cpp/%.cpp $(shell find src/cpp src/c -name '*.h') src/js/Makefile
	@mkdir -p $(@D)
	em++ -std=c++20 $(OPTIMISE) -DNDEBUG -fwasm-exceptions -Isrc/cpp -Isrc/c \
		'-DCANFIELD_API=__attribute__((used))' -c $< -o $@
