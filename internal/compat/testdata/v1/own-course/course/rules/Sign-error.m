% The lab's Add menu offers this rule under the file's name.

%% parameters
mu = 0.01;

%% update
w = w + mu*x*sign(conj(e));
