#include "session/session.hpp"

#include <future>

#include "formats/pattern_file.hpp"
#include "session/recovery.hpp"
#include "session/simulation.hpp"
#include "support/support.hpp"

namespace teralife::test {
namespace {

Start soupOf(Size size) {
    return Start({std::nullopt, {1, 0.3}, size, Edges::wrap});
}
Start emptyOf(Size size) {
    return Start({Pattern(), {}, size});
}

void runTo(Session& session, std::uint64_t generation) {
    while (session.engine().generation() < generation)
        session.advance(generation - session.engine().generation());
    session.endRun();
}

std::string stateOf(const Session& session) {
    const Engine& engine = session.engine();
    return fmt::format("{:x} {} {}", hashOf(engine), engine.generation(),
                       engine.world().rule.name());
}

/// Makes exactly one step of the history.
void changeAtRandom(Session& session, Random& random) {
    const auto point = [&] { return Point{random.between(-120, 120), random.between(-70, 70)}; };
    const Point inside{random.between(-40, 40), random.between(-15, 15)};
    const Rect region = Rect::at(inside, {random.between(1, 20), random.between(1, 20)});
    const Brush brush{random.between(1, 12), random.chance(), random.chance(), random.bits()};
    switch (random.between(0, 6)) {
        case 0: return session.paste(inside, random.board({30, 9}));
        case 1: return session.randomise(region, {random.bits()});
        case 2: return session.turn(region, static_cast<Turn>(random.between(0, 2)));
        case 3: return runTo(session, session.engine().generation() + random.between(1, 40));
        case 4:
            return session.setRule(session.engine().world().rule == Rule() ? Rule::parse("B36/S23")
                                                                           : Rule());
        default:
            session.stroke(inside, point(), brush);
            if (random.chance()) session.advance(3);
            session.stroke(point(), point(), brush);
            session.endStroke();
    }
}

void expectUndosToLeadBack(const Start& start, const std::vector<std::string>& engines) {
    Random random(1);
    for (const std::string& engine : engines) {
        Session session(factory(), start, engine);
        std::vector<std::string> states{stateOf(session)};
        std::size_t at = 0;
        for (int trial = 0; trial < 120; ++trial) {
            const Coord choice = random.between(0, 19);
            if (choice < 10) {
                changeAtRandom(session, random);
                states.resize(++at);
                states.push_back(stateOf(session));
            } else if (choice < 16) {
                session.undo();
                at -= at > 0 ? 1 : 0;
            } else if (choice < 19) {
                session.redo();
                at += at + 1 < states.size() ? 1 : 0;
            } else {
                session.switchEngine(engines[random.bits() % engines.size()]);
                session.switchEngine(engine);
            }
            ASSERT_EQ(stateOf(session), states[at]) << engine << ", trial " << trial;
        }
        while (session.canUndo()) session.undo();
        EXPECT_EQ(stateOf(session), states.front());
    }
}

TEST(Session, AnyEditsAndUndosLeadBackToTheFirstBoard) {
    expectUndosToLeadBack(soupOf({200, 100}), boundedEngines);
    expectUndosToLeadBack(Start({std::nullopt, {1, 0.3}, Size{200, 100}, Edges::open}),
                          {"auto", "cpu", "hashlife"});
}

TEST(Session, ADragThereAndBackPaintsEachCellOnce) {
    Session session(factory(), emptyOf({64, 64}), "cpu");
    session.stroke({0, 0}, {20, 0}, {});
    session.stroke({20, 0}, {0, 0}, {});
    EXPECT_EQ(session.engine().census(), (Census{21, {0, 0, 21, 1}}));
}

TEST(Brush, LeavesNoGapsAndCostsOnlyItsPath) {
    Random random(2);
    const Rect bounds = Rect::centred({60000, 60000});
    for (int trial = 0; trial < 30; ++trial) {
        const Point to{random.between(-9000, 9000), random.between(-9000, 9000)};
        Census census;
        double area = 0;
        forEachStrokePatch({}, to, {}, bounds, [&](Point at, const Board& cells) {
            census.add(cellsOf(cells, at)->census());
            area += cells.size().area();
        });
        const Rect box = Rect::spanning({}, to);
        EXPECT_EQ(census,
                  (Census{static_cast<std::uint64_t>(std::max(box.width, box.height)), box}));
        EXPECT_LT(area, 130.0 * static_cast<double>(box.width + box.height));
    }
}

TEST(Session, GoesBackToAnyGeneration) {
    for (const double budget : {Session::defaultHistoryBytes, 0.0}) {
        Session session(factory(), soupOf({100, 100}), "cpu", {}, budget);
        session.stroke({0, 0}, {30, 9}, {});
        session.endStroke();
        const std::string drawn = stateOf(session);
        runTo(session, 17);
        const std::string at17 = stateOf(session);
        runTo(session, 90);
        session.rewindTo(17);
        runTo(session, 17);
        EXPECT_EQ(stateOf(session), at17);
        session.reset();
        EXPECT_EQ(stateOf(session), drawn);
    }
}

TEST(Session, GoingBackPastEditsCanBeUndone) {
    Session session(factory(), soupOf({100, 100}), "cpu");
    std::vector<std::string> past;
    for (std::uint64_t generation = 0; generation < 3; runTo(session, ++generation))
        past.push_back(stateOf(session));
    session.setRule(Rule::parse("B36/S23"));
    session.paste({}, Random(1).board({20, 20}));
    const std::string edited = stateOf(session);
    for (const std::uint64_t generation : {2, 1}) {
        session.rewindTo(generation);
        runTo(session, generation);
        EXPECT_EQ(stateOf(session), past[generation]);
    }
    runTo(session, 2);
    session.undo();
    session.undo();
    EXPECT_EQ(stateOf(session), edited);
}

TEST(Landmarks, AreTheLastTwoCopies) {
    const auto engine = factory().make("cpu", {Rect::centred({64, 64}), Edges::dead, {}});
    engine->fill({1});
    Landmarks landmarks(1e6);
    for (int i = 0; i < 3; ++i) {
        engine->advance(10);
        landmarks.afterStepping(*engine, 1e6);
    }
    EXPECT_EQ(landmarks.backTo(30)->displacementTo(*engine), Point{});
    EXPECT_EQ(landmarks.backTo(29)->generation(), 20U);
    EXPECT_EQ(landmarks.backTo(19), nullptr);
}

TEST(Session, TurnsThePlaneAsABoundedBoardAndPaysOnlyForItsCells) {
    Random random(3);
    Session bounded(factory(), Start({std::nullopt, {1, 0.3}, Size{400, 400}}), "reference");
    Session plane(factory(), Start({std::nullopt, {1, 0.3}, Size{400, 400}, Edges::open}),
                  "hashlife");
    for (int trial = 0; trial < 30; ++trial) {
        const Rect region{random.between(-90, 0), random.between(-90, 0), random.between(1, 130),
                          random.between(1, 130)};
        for (Session* each : {&bounded, &plane}) each->turn(region, static_cast<Turn>(trial % 3));
        ASSERT_EQ(stateOf(plane), stateOf(bounded)) << trial;
    }
    Session vast(factory(), Start({parse("2o999999999999bo!")}), "cpu");
    vast.turn(vast.engine().census().box, Turn::clockwise);
    EXPECT_EQ(shapeOf(vast.engine()), "o$o1000000000000$o!");
    vast.undo();
    EXPECT_EQ(shapeOf(vast.engine()), "2o999999999999bo!");
}

TEST(Session, ASaveThatLosesTheRuleLeavesEditsUnsaved) {
    const TemporaryFolder folder;
    Session session(factory(), Start({parse("x=3,y=1,rule=B36/S23\n3o!")}), "cpu");
    session.stroke({0, 5}, {3, 5}, {});
    session.save(folder / "lossy.cells");
    EXPECT_TRUE(session.hasUnsavedEdits());
    session.save(folder / "whole.rle");
    EXPECT_FALSE(session.hasUnsavedEdits());
}

TEST(Session, RefusesToReplayAPastThatItNoLongerHas) {
    Session session(factory(), soupOf({100, 100}), "cpu", {}, 0);
    runTo(session, 10);
    session.clear({0, 0, 20, 20});
    runTo(session, 20);
    const std::string before = stateOf(session);
    EXPECT_THAT(errorOf([&] { session.rewindTo(15); }), HasSubstr("does not reach"));
    EXPECT_EQ(stateOf(session), before);
}

TEST(History, StaysWithinItsBudget) {
    const auto engine = factory().make("cpu", {Rect::centred({8192, 8192}), Edges::dead, {}});
    History history(100'000);
    for (int edit = 0; edit < 500; ++edit) {
        history.beforeWriting(*engine, {edit, edit, 64, 64});
        history.endStep();
        ASSERT_LE(history.bytes(), 100'000);
    }
    int undone = 0;
    for (; history.ruleAfterUndo(); ++undone) history.undo(*engine, {});
    EXPECT_GT(undone, 100);
}

TEST(Start, PlacesPatternsOrSaysWhatTheyNeed) {
    EXPECT_TRUE(Start({parse("3o!")}).world().isPlane());
    EXPECT_EQ(Start({parse("3o!"), {}, {}, Edges::wrap}).world().bounds,
              Rect::centred({4096, 4096}));
    EXPECT_TRUE(Start({parse("o9000bo!"), {}, {}, Edges::dead})
                    .world()
                    .bounds.contains(Rect::centred({9002, 1})));
    EXPECT_THAT(errorOf([] {
                    Start({parse("10o$o!"), {}, Size{5, 5}});
                }),
                HasSubstr("--size 10x2"));
    EXPECT_EQ(errorOf([] { Start({parse("x=999,y=0\n4b3o!"), {}, Size{3, 1}}); }), "no error");
}

std::unique_ptr<Session> openSession(const Start& start) {
    return std::make_unique<Session>(factory(), start, "cpu");
}

TEST(KeptBoard, KeepsADrawingThatHasBeenRun) {
    const TemporaryFolder root;
    for (const Start& start : {soupOf({90, 70}), Start({parse("3o!")})}) {
        auto session = openSession(start);
        session->stroke({0, 0}, {30, 9}, {});
        session->endStroke();
        const std::string drawn = stateOf(*session);
        KeptBoard kept = KeptBoard::create(root / "");
        for (const std::uint64_t generation : {0, 77, 99}) {
            runTo(*session, generation);
            const std::string ran = stateOf(*session);
            kept.keep(*session);
            session = kept.restore(openSession);
            EXPECT_EQ(stateOf(*session), ran);
            EXPECT_TRUE(session->hasUnsavedEdits());
        }
        session->reset();
        EXPECT_EQ(stateOf(*session), drawn);
    }
}

TEST(KeptBoard, IsOfferedOnlyOnceItsWindowHasGone) {
    const TemporaryFolder root;
    std::vector<std::unique_ptr<Session>> sessions;
    const Session dense(factory(), soupOf({300, 200}), "cpu");
    const Session sparse(factory(), Start({parse("#CXRLE Pos=70,-9 Gen=5\n3o999$999bo!")}), "cpu");
    Pattern far = parse("#CXRLE Pos=0,0 Gen=5\n#C 1 2\nx=0,y=0,rule=B36/S23\n!");
    far.cells = cellsOf(Random(1).board({701, 500}), {-70'000'000'000, 9});
    const Session compact(factory(), Start({far}), "hashlife");
    Session repetitive(factory(), Start({loadPattern("gosper-gun").pattern}), "hashlife");
    while (repetitive.engine().generation() < 1'000'000) repetitive.advance(1'000'000);
    for (const auto& [session, name] : {std::pair{&dense, "board.pbm"},
                                        {&sparse, "board.rle"},
                                        {&compact, "plane.pbm"},
                                        {&repetitive, "board.mc"}}) {
        std::optional<KeptBoard> mine = KeptBoard::create(root / "");
        mine->keep(*session);
        EXPECT_TRUE(KeptBoard::findLeftBehind(root / "").empty());
        mine.reset();
        const auto found = KeptBoard::findLeftBehind(root / "");
        ASSERT_EQ(found.size(), 1U);
        const Session& restored = *sessions.emplace_back(found[0].restore(openSession));
        EXPECT_EQ(stateOf(restored), stateOf(*session));
        EXPECT_EQ(restored.engine().world(), session->engine().world());
        EXPECT_EQ(restored.start().describe(restored.engine()).notes,
                  session->start().describe(session->engine()).notes);
        EXPECT_EQ(found[0].file().value_or("").filename(), name);
        found[0].discard();
    }
}

TEST(Simulation, RunsToAGoalAndReportsFailures) {
    std::promise<Status> arrived;
    std::promise<std::string> failed;
    Simulation* self = nullptr;
    const auto publish = [&](const Engine&, const Rect&, const Status& status) {
        if (status.generation == 1103) return arrived.set_value(status);
        if (status.commandsDone > 0) self->requestStatus(false);
    };
    Simulation simulation(Start({parse("b2o$2o$bo!")}), "cpu", {1},
                          {publish, [&](const std::string& cause) { failed.set_value(cause); }});
    simulation.post([&](Stage& stage) {
        self = &simulation;
        stage.goal = 1103;
        simulation.requestStatus(false);
    });
    EXPECT_EQ(arrived.get_future().get().population, 116U);
    simulation.post([](Stage& stage) { stage.session->switchEngine("none"); });
    EXPECT_THAT(failed.get_future().get(), HasSubstr("no engine"));
}

}  // namespace
}  // namespace teralife::test
