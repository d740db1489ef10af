#include "core/base/files.h"
#include "core/protocol/messages.h"
#include "tests/fuzz/readers.h"
#include "tests/sandbox/running.h"

#include <random>

using namespace pal;
using namespace pal::test;

namespace {

const std::array programs{
    "total = 0\nfor n in range(6):\n    if n == 4: continue\n    total += n * 2\nprint(total)\nanswer = total",
    "def solution():\n    bag = {'a': [1, 2.5], 'b': (None, True)}\n    bag['a'].append(bag)\n    i = 0\n"
    "    while i < 5:\n        bag['a'][i - i] = {i}\n        i += 1\n    del i\n    return bag['a'][0]",
    "class P:\n    def __init__(self, x):\n        self.x = x\ndef count(n):\n    yield from range(n)\n"
    "ps = [P(n) for n in count(5)]\nps[0].x, b = bytearray(1), 'é' * 70\ntry:\n    1 / 0\nexcept Exception as e:\n"
    "    print(e)\n(ps[1].x +\n ps[2].x)"};

void mutate(std::string& bytes, std::mt19937& chance) {
    for (auto count = 1 + chance() % 3; count > 0 && !bytes.empty(); --count) {
        const std::size_t at = chance() % bytes.size();
        switch (chance() % 5) {
        case 0:
            bytes.erase(at, chance() % 8);
            break;
        case 1:
            bytes.insert(at, bytes.substr(chance() % bytes.size(), chance() % 16));
            break;
        case 2:
            bytes[at] = static_cast<char>(chance());
            break;
        default:
            // Most operations, tags and ids are small numbers.
            bytes[at] = static_cast<char>(chance() % 14);
        }
    }
}

} // namespace

class MutationTest : public QObject {
    Q_OBJECT

private slots:
    void readersSurviveDamage_data() {
        QTest::addColumn<QByteArray>("input");
        std::vector<std::string> inputs{
            protocol::encode(Report{.answer = "18", .answerSource = "stdout", .preloaded = {"math"}}),
            protocol::encode(Report{.outcome = Outcome::Denied, .error = ProgramError{"OSError", "no", 3}}),
            protocol::encode(protocol::Greeting{.python = "3.11.2", .confinement = "seccomp"})};
        for (const std::string program : programs) {
            inputs.push_back(program + '\0' + std::string(runTraced(program).trace->bytes()));
        }
        for (int number = 0; const std::string& input : inputs) {
            QTest::addRow("%d", ++number) << QByteArray::fromStdString(input);
        }
    }

    void readersSurviveDamage() {
        QFETCH(QByteArray, input);
        if (const QString corpus = qEnvironmentVariable("PAL_FUZZ_CORPUS"); !corpus.isEmpty()) {
            PAL_VERIFY_OK(writeFileAtomically(corpus + "/seed-" + QTest::currentDataTag(), input));
        }
        QVERIFY(readAsHost(input.toStdString()));
        std::mt19937 chance(1);
        int refused = 0;
        for (int turn = 0; turn < 1500; ++turn) {
            std::string damaged = input.toStdString();
            mutate(damaged, chance);
            refused += readAsHost(damaged) ? 0 : 1;
        }
        QVERIFY(refused > 0);
    }

    void refusesImplausibleReports_data() {
        QTest::addColumn<QByteArray>("message");
        const auto add = [](const char* name, const std::string& message) {
            QTest::newRow(name) << QByteArray::fromStdString(message);
        };
        const auto failed = [](Outcome outcome, const std::string& why = "why", int line = 3) {
            return protocol::encode(Report{.outcome = outcome, .error = ProgramError{"E", why, line}});
        };
        const std::string sound = failed(Outcome::RuntimeError);
        QVERIFY(protocol::decodeReport(sound));
        add("the host's own outcome", failed(Outcome::Timeout));
        add("ok without an answer", failed(Outcome::Ok));
        add("failed with an answer",
            protocol::encode(Report{.outcome = Outcome::Denied, .answer = "1", .error = ProgramError{"E", "why"}}));
        add("negative line", failed(Outcome::RuntimeError, "why", -3));
        add("long message", failed(Outcome::RuntimeError, std::string(20'000, 'x')));
        add("countless names", protocol::encode(Report{.answer = "1", .preloaded = std::vector<std::string>(200'000)}));
        add("cut short", sound.substr(0, sound.size() - 1));
        add("more after its end", sound + sound);
    }

    void refusesImplausibleReports() {
        QFETCH(QByteArray, message);
        QVERIFY(!protocol::decodeReport(message.toStdString()));
    }
};

PAL_SUITE(MutationTest)
#include "mutation_test.moc"
