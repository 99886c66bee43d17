// Letting go of the GIL, and taking it back.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <thread>
#include <utility>

#include "support/budget.h"

namespace canfield {

namespace py = pybind11;

// Makes a call of Python's C interface that may wait for the GIL.
//
// Before 3.14, Python ends a daemon thread that wants the GIL at exit by unwinding its stack. That
// aborts in a destructor, and frees objects without the GIL. So the thread stops here instead.
template <class Call>
auto outliving_python(Call call) {
    try {
        return call();
    } catch (...) {
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

// For a call that gives a new reference, or null with an error.
template <class Call>
py::object from_python(Call call) {
    PyObject* const result = outliving_python(call);
    if (PyErr_Occurred()) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(result);
}

inline py::object call_python(py::handle function, const py::tuple& arguments) {
    return from_python([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
}

// The thread is without the GIL while this lives.
class Released {
public:
    Released() = default;
    Released(const Released&) = delete;
    Released& operator=(const Released&) = delete;
    ~Released() { take_back(); }

    template <class Action>
    void with_gil(Action action) {
        const Held held(*this);
        action();
    }

private:
    struct Held {
        explicit Held(Released& released) : outer(released) { outer.take_back(); }
        Held(const Held&) = delete;
        Held& operator=(const Held&) = delete;
        ~Held() { PyEval_SaveThread(); }

        Released& outer;
    };

    void take_back() const {
        outliving_python([this] { PyEval_RestoreThread(thread_); });
    }

    PyThreadState* thread_ = PyEval_SaveThread();
};

// Runs `search` without the GIL, and hands it a function that looks for Ctrl-C. The first time that
// it looks, it also calls `on_long_search`.
template <class Search>
auto interruptibly(py::handle on_long_search, Search search) {
    Released released;
    // Taking the GIL can mean waiting for another thread, so look only now and then.
    auto checked = Clock::now();
    bool has_called = false;
    const Interrupted check_signals = [&] {
        if (Clock::now() - checked < std::chrono::milliseconds(50)) return false;
        released.with_gil([&] {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            if (!std::exchange(has_called, true)) call_python(on_long_search, py::tuple());
        });
        checked = Clock::now();
        return false;
    };
    return search(check_signals, released);
}

}  // namespace canfield
