#include <cmath>

#include "api/state.hpp"
#include "core/error.hpp"
#include "core/system.hpp"
#include "formats/pattern_file.hpp"

namespace teralife {
namespace {

Life make(BoardRequest request, const LifeOptions& options) {
    if (options.size) request.size = parseSize(toString(*options.size));
    request.edges = options.edges;
    if (!options.rule.empty()) request.rule = BoundedRule::parse(options.rule);
    EngineFactory::Settings settings;
    if (options.threads > 0) settings.threads = options.threads;
    settings.device = options.device;
    if (options.memoryBytes > 0) settings.memoryBytes = options.memoryBytes;
    return Life(std::make_unique<Life::State>(Start(request), settings, options.engine));
}

}  // namespace

Life::State::State(Start from, EngineFactory::Settings settings, const std::string& engineName,
                   std::uint64_t generations, const Progress& progress)
    : start(std::move(from)),
      factory(std::move(settings)),
      engine(factory.make(engineName, start.world(), generations)) {
    start.loadInto(*engine, progress);
}

Engine& Life::State::settled() {
    engine->advance(std::exchange(owed, 0));
    return *engine;
}

Life Life::load(const std::string& source, const LifeOptions& options) {
    return make({loadPattern(source).pattern}, options);
}

Life Life::parse(const std::string& text, const LifeOptions& options) {
    return make({readPattern(Input::fromBytes(text, "the text")).pattern}, options);
}

Life Life::soup(double density, std::uint64_t seed, const LifeOptions& options) {
    if (std::isnan(density) || density < 0 || density > 1)
        throw UsageError("density {} is not from 0 to 1", density);
    return make({std::nullopt, {seed, density}}, options);
}

Life Life::empty(const LifeOptions& options) {
    return make({Pattern()}, options);
}

Life::Life(std::unique_ptr<State> state) : state_(std::move(state)) {}
Life::Life(Life&&) noexcept = default;
Life& Life::operator=(Life&&) noexcept = default;
Life::~Life() = default;

void Life::advance(std::uint64_t generations) {
    Engine& engine = *state_->engine;
    // Only what cannot fail may wait.
    if (engine.world().isPlane() || generations > ~generation())
        return state_->settled().advance(generations);
    const std::uint64_t wanted = state_->owed + generations;
    state_->owed = wanted % engine.stride();
    engine.advance(wanted - state_->owed);
}

std::uint64_t Life::advanceFor(double seconds, std::uint64_t most) {
    return state_->settled().advanceFor(seconds, most);
}

void Life::finish() {
    state_->settled().finish();
}

std::uint64_t Life::generation() const {
    return state_->engine->generation() + state_->owed;
}

std::uint64_t Life::population() const {
    return state_->settled().population();
}

Rect Life::boundingBox() const {
    return state_->settled().census().box;
}

std::uint64_t Life::hash() const {
    return state_->settled().hash().value();
}

Rect Life::bounds() const {
    return state_->start.world().bounds;
}

std::string Life::rule() const {
    return BoundedRule{state_->start.world().rule, state_->start.bounds()}.name();
}

Board Life::read(const Rect& region) const {
    if (region.empty()) return {};
    requireMemory(region.size().area() / 8, "a region of " + toString(region.size()));
    return state_->settled().read(region);
}

void Life::write(Point at, const Board& cells, Blend blend) {
    state_->settled().write(at, cells, blend);
    state_->engine->forgetPace();
}

bool Life::get(Point cell) const {
    return read(Rect::at(cell, {1, 1})).get(0, 0);
}

void Life::set(Point cell, bool alive) {
    write(cell, Board({1, 1}, {alive ? 1U : 0U}));
}

void Life::clear(const Rect& region) {
    state_->settled().clear(region);
}

std::string Life::engine() const {
    return state_->engine->name();
}

void Life::setEngine(const std::string& name) {
    state_->engine = state_->factory.copyOf(state_->settled(), name, state_->start.world().rule);
}

std::optional<std::string> Life::save(const std::string& path) const {
    return state_->start.save(state_->settled(), path);
}

}  // namespace teralife
